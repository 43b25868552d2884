from viewer.games.lfs.formats.recording_csv import write_recording

__all__ = ["write_recording"]
