<?xml version="1.0" encoding="UTF-8"?>
<!-- The daemon in WSL, with mirrored networking, and GRETA on the Windows side of the same machine.
     docs/greta.md has the settings for WSL's default networking. -->
<animblend version="1">
  <character name="agent">
    <!-- One folder, as Linux and as Windows spell it. -->
    <greta spool="/mnt/c/animblend-spool" remote-spool="C:\animblend-spool"/>
  </character>
</animblend>
