"""What the languages share in finding modules: configuration files and the paths of a repository."""
