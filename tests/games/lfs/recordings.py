from viewer.games.lfs.formats.recording_csv import recording_blocks


def write_recording(path, lap):
    path.write_bytes(b"".join(block for _, block in recording_blocks(lap)))
