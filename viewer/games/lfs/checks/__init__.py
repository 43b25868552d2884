"""What is doubtful about files that are open together. Each reader has its own doubts about one."""
