<!-- The scene on which release 0.1.0 recorded release-0.1.0.abrec. -->
<animblend version="1" rate="30">
  <osc port="0"/><stream port="0"/><web port="0"/>
  <character name="doctor"/>
  <character name="patient" x="2"><face port="0"/></character>
</animblend>
