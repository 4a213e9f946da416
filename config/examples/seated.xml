<?xml version="1.0" encoding="UTF-8"?>
<!--
  The character sits, and GRETA gestures from the seat. To stand up, and to sit down again:

    animblend send /character/agent/layer/posture/play stand_up
    animblend send /character/agent/layer/posture/then idle

    animblend send /character/agent/layer/posture/play sit_down
    animblend send /character/agent/layer/posture/then sit
-->
<animblend version="1">
  <character name="agent">
    <greta/>

    <mask name="above-the-seat" default="1">
      <part name="Legs" weight="0"/>
      <part name="Trunk" weight="0.6"/>
    </mask>

    <!-- Someone in a chair turns the head more, and the trunk less. -->
    <look eyes="0.3" head="0.65" trunk="0.05"/>

    <layer name="posture" motion="sit"/>
    <layer name="greta" source="greta" mask="above-the-seat" when="active"/>
  </character>
</animblend>
