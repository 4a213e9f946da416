<?xml version="1.0" encoding="UTF-8"?>
<!--
  Clips have the legs, GRETA has the rest while it speaks, and any part can change hands.

    animblend send /character/agent/walk 3 2
    animblend send /character/agent/layer/action/play wave
    animblend send /character/agent/layer/greta/part/LeftArm 0
-->
<animblend version="1">
  <!-- Add avatar="FILE" for an avatar of your own. -->
  <character name="agent">
    <greta/>

    <!-- Half of the trunk stays with the walk, so that it still sways. -->
    <mask name="upper">
      <part name="Trunk" weight="0.5"/>
      <part name="Head"/>
      <part name="Arms"/>
      <part name="Hands"/>
      <part name="Face"/>
    </mask>

    <!-- `walk` drives the parameter "speed". The idle is no gait, so it keeps its own time. -->
    <blend1d name="move" parameter="speed">
      <child motion="idle" at="0" sync="off"/>
      <child motion="walk" at="1.3"/>
      <child motion="run" at="3"/>
    </blend1d>

    <!-- Later layers cover earlier ones. -->
    <layer name="base" motion="move"/>
    <layer name="greta" source="greta" mask="upper" when="active"/>
    <layer name="action"/>
  </character>
</animblend>
