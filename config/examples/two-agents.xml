<?xml version="1.0" encoding="UTF-8"?>
<!-- GRETA's stock configuration for two characters, standing face to face.
     turn_taking.py makes them talk in turn. -->
<animblend version="1">
  <character name="camille" x="-0.6" yaw="70">
    <greta fap="9700" bap="9070" audio="9007" command="9912"/>
    <!-- GRETA's two-character file without CereProc sends this one's body to 9071 instead. -->
  </character>
  <character name="alice" x="0.6" yaw="-70">
    <greta fap="8700" bap="8070" audio="8007" command="8912"/>
  </character>
</animblend>
