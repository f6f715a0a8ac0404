"""An offline host that runs Texto and Picto Rush by voice. Its public surface is the `voice-game` command."""
