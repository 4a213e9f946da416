<?xml version="1.0" encoding="UTF-8"?>
<!--
  Two characters beside a table. They shake hands; then one points at the screen, and the other
  lays a hand on the table. Press 1 in the viewer, or:

    animblend send /cue/meet
-->
<animblend version="1">
  <object id="table" x="0" y="0.45" z="-0.75" width="1.6" height="0.9" depth="0.7" solid="on"/>
  <object id="screen" x="0.5" y="1.6" z="-3" width="1.6" height="0.9" depth="0.05"/>

  <character name="ana" x="-0.45" yaw="90">
    <alive/>
  </character>
  <character name="ben" x="0.45" yaw="-90">
    <alive/>
  </character>

  <cue name="meet" key="1">
    0                   /character/ana/look ben
    +0                  /character/ben/look ana
    +0.3                /character/ana/reach/right ben.rightHand shake
    +0.2                /character/ben/reach/right ana.rightHand shake
    after reach arrived /mark handshake
    +2                  /character/ana/reach/right
    +0                  /character/ben/reach/right
    +1.5                /character/ana/point/left screen
    +0.5                /character/ben/look screen
    +0                  /character/ben/reach/right table
    +3                  /character/ana/point/left
    +0                  /character/ben/reach/right
  </cue>
</animblend>
