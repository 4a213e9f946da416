<animblend version="1" rate="60">
  <character name="a" avatar="gym" x="1" z="2" yaw="30">
    <greta command="off"/>
    <look eyes="30" head="60" trunk="20" speed="1" replace-head="on"/>
    <parameter name="lean" value="0.5"/>
    <mask name="upper" default="0.1">
      <part name="Trunk" weight="0.5"/>
      <part name="Arms"/>
      <joint name="neck" weight="0.25"/>
      <shape name="blush"/>
    </mask>
    <blend1d name="move" parameter="speed">
      <child motion="sway" at="0" sync="off"/>
      <child motion="march" at="1.2" speed="1"/>
    </blend1d>
    <blend2d name="plane" x="lean" y="speed" type="freeform-directional">
      <child motion="move" x="0" y="0"/>
      <child motion="jog" x="1" y="0"/>
      <child motion="bow" x="0" y="1"/>
    </blend2d>
    <direct name="mix" normalize="on">
      <child motion="nod" parameter="lean" speed="2"/>
      <child shape="jawOpen" parameter="speed"/>
    </direct>
    <layer name="base" motion="move" root-motion="on"/>
    <layer name="greta" source="greta" mask="upper" when="active"/>
    <layer name="breath" motion="mix" blend="additive" reference="rest" weight="0.5" offset="1.2"/>
    <layer name="action" motion="plane" mask="upper" space="model" speed="-1"/>
    <layer name="tracking" source="face"/>
  </character>
</animblend>
