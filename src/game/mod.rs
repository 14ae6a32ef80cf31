//! The game's own files: scripts, archives, constants and saves.
