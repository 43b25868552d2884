"""What is doubtful in files that were read."""
