<?xml version="1.0" encoding="UTF-8"?>
<!--
  Two characters beside a table. They shake hands, and let go:

    animblend send /character/ana/reach/right ben.rightHand shake
    animblend send /character/ben/reach/right ana.rightHand shake
    animblend send /character/ana/reach/right
    animblend send /character/ben/reach/right

  One points at the screen, and the other lays a hand on the table:

    animblend send /character/ana/point/left screen
    animblend send /character/ben/reach/right table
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
</animblend>
