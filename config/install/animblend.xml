<?xml version="1.0" encoding="UTF-8"?>
<!-- The service's configuration. Check a change with "animblend check FILE", and apply it with
     "systemctl reload animblend". The service cannot read home folders, so keep avatars and clips
     in /var/lib/animblend. -->
<animblend version="1">
  <character name="agent">
    <!-- GRETA reads requests from the spool folder. Its user must be in the group "animblend". -->
    <greta fap="9700" bap="9070" audio="9007" command="9912" spool="/run/animblend"/>
  </character>
</animblend>
