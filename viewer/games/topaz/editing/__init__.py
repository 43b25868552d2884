"""Changes to rows, in whichever format each is written."""
