<?xml version="1.0" encoding="UTF-8"?>
<!--
  A Unity controller under GRETA's gestures. Its first layer stands and bows, GRETA takes the upper
  body while it speaks, and its second layer takes an arm from GRETA to offer something.

    animblend send /character/agent/trigger/Bow
    animblend send /character/agent/trigger/Offer
    animblend send /character/agent/param/LeftHanded 1
-->
<animblend version="1">
  <!-- Add avatar="FILE" for an avatar of your own: the clips are muscle curves, and fit any humanoid. -->
  <character name="agent">
    <greta/>
    <alive/>
    <controller file="unity/Assets/Host.controller"/>
  </character>
</animblend>
