<?xml version="1.0" encoding="UTF-8"?>
<!--
  An interviewer gets up, walks round her table to a visitor, and sits down again:

    animblend send /character/ana/walk visitor
    animblend send /character/ana/sit chair
-->
<animblend version="1">
  <object id="table" x="0" y="0.375" z="0" width="1.6" height="0.75" depth="0.8" solid="on"/>
  <object id="chair" x="0" y="0.225" z="-1.2" width="0.45" height="0.45" depth="0.45" solid="on"/>

  <character name="ana" seat="chair">
    <greta/>
  </character>

  <character name="visitor" x="0.4" z="2.4" yaw="180"/>
</animblend>
