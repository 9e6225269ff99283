"""What is kept on disk: games, small files and downloads."""
