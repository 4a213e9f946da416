<?xml version="1.0" encoding="UTF-8"?>
<!--
  As GRETA's Unity scripts have it: GRETA keeps the whole body and holds its last pose, and a layer
  takes the parts that its name contains. Here it takes them at any weight, and with a fade.

    animblend send /character/agent/layer/LegsTrunk/weight 1
    animblend send /character/agent/layer/ArmsHands/play wave
-->
<animblend version="1">
  <character name="agent">
    <greta/>

    <!-- Shows until GRETA first moves a part. -->
    <layer name="base" motion="idle"/>
    <layer name="greta" source="greta" when="always"/>
    <layer name="LegsTrunk" motion="walk" mask="auto" weight="0"/>
    <layer name="ArmsHands" mask="auto"/>
  </character>
</animblend>
