"""2d10 gunfights of the 1920s."""
