- id: coordscope
  name: Check placements
  description: Stops a commit that brings a new error into a game's placements.
  language: python
  entry: coordscope check
  # The whole repository, since a change to one file can break a row of another.
  args: [., --since, HEAD, --level, warning]
  pass_filenames: false
  always_run: true
