//! Imports, exports and savegames as pages and files.
