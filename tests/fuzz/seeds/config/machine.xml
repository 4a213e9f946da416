<animblend>
  <character name="a">
    <clips file="gym" clip="ramp" name="marked"><marker name="half" at="0.5"/></clips>
    <parameter name="go" value="1" trigger="on"/>
    <blend1d name="tree" parameter="x">
      <child motion="marked" at="0" reverse="on"/>
      <child motion="sway" at="1" offset="0.5"/>
    </blend1d>
    <machine name="m" start="pick">
      <junction name="pick"/>
      <state name="calm" motion="tree" speed="-2" offset="0.1"/>
      <state name="busy" motion="marked" loop="off" speed-parameter="x"/>
      <transition from="pick" to="calm"><when parameter="x" below="1"/></transition>
      <transition from="calm" to="busy" trigger="go" exit="0.5" fade-cycles="0.2"/>
      <transition from="*" to="pick" exit="1.5" interrupt="source-first" self="on"/>
    </machine>
    <machine name="f" follows="base"><state name="calm" motion="nod"/></machine>
    <layer name="base" machine="m"/>
    <layer name="over" machine="f" weight="0.5"/>
  </character>
</animblend>
