<?xml version="1.0" encoding="UTF-8"?>
<!-- What riggers call the bones of a humanoid.

     A joint's name is cut into words at separators, capitals and digits, and "left", "right", "l"
     and "r" give its side. It matches an entry below when some of its words in a row spell that
     entry, so prefixes and suffixes do no harm. The fewer words left over and the earlier the
     entry, the better the match. The spine is found from the tree and needs no names. -->
<bone-names version="1">
  <bone role="hips" names="hips hip pelvis"/>
  <bone role="neck" names="neck necklower spine004"/>
  <bone role="head" names="head spine006 skullbase skull hub003"/>
  <bone role="jaw" names="lowerjaw jawroot jaw mandible"/>

  <!-- Each of these stands for both sides. -->
  <bone role="leftEye" names="eye eyeball faceeye"/>
  <bone role="leftShoulder" names="clavicle collar collarbone shoulder sternoclavicular clav scapula"/>
  <bone role="leftUpperArm" names="upperarm uparm armupper shldr shldrbend humerus bicep arm1 arm shoulder"/>
  <bone role="leftLowerArm" names="forearm forearmbend lowerarm loarm lowarm armlower elbow radius arm2"/>
  <bone role="leftHand" names="wrist hand armpalm palm fist"/>
  <bone role="leftUpperLeg" names="upperleg upleg legupper thigh thighbend femur leg1 leg hip"/>
  <bone role="leftLowerLeg" names="lowerleg loleg lowleg leglower calf shin knee tibia leg2 leg"/>
  <bone role="leftFoot" names="ankle foot legankle"/>
  <bone role="leftToes" names="toebase toes toe ball legdigit11 digit11 foot"/>

  <!-- Names of whole fingers; their bones are counted along the tree. The row that finds the most
       fingers on a hand is used. -->
  <fingers thumb="thumb handthumb fingerthumb" index="index handindex indexfinger fingerindex pointer"
           middle="middle mid handmiddle middlefinger fingermiddle" ring="ring handring ringfinger fingerring"
           little="little pinky pinkie handpinky littlefinger pinkyfinger fingerpinky"/>
  <!-- VRM and Unity names in one case, whose words run together -->
  <fingers thumb="thumbmetacarpal thumbproximal" index="indexproximal" middle="middleproximal"
           ring="ringproximal" little="littleproximal"/>
  <!-- 3ds Max Biped -->
  <fingers thumb="finger0" index="finger1" middle="finger2" ring="finger3" little="finger4"/>
  <!-- MakeHuman -->
  <fingers thumb="finger1" index="finger2" middle="finger3" ring="finger4" little="finger5"/>
  <!-- 3ds Max CAT: its ready-made human, and a hand built from scratch -->
  <fingers thumb="digit01" index="digit11" middle="digit21" ring="digit31" little="digit41"/>
  <fingers thumb="digit11" index="digit21" middle="digit31" ring="digit41" little="digit51"/>

  <!-- MMD's names are put into English first, in this order. Its "D" bones carry the skin, so they
       get the better entries. -->
  <say text="左" as="left"/>
  <say text="右" as="right"/>
  <say text="足先EX" as="toebase"/>
  <say text="足首D" as="ankle"/>
  <say text="ひざD" as="lowerleg"/>
  <say text="足D" as="upperleg"/>
  <say text="つま先" as="toe"/>
  <say text="足首" as="foot"/>
  <say text="ひざ" as="knee"/>
  <say text="膝" as="knee"/>
  <say text="足" as="leg"/>
  <say text="手首" as="wrist"/>
  <say text="ひじ" as="elbow"/>
  <say text="肘" as="elbow"/>
  <say text="腕" as="arm"/>
  <say text="肩P" as="helper"/>
  <say text="肩C" as="helper"/>
  <say text="肩" as="shoulder"/>
  <say text="首" as="neck"/>
  <say text="頭" as="head"/>
  <say text="両目" as="helper"/>
  <say text="目" as="eye"/>
  <say text="あご" as="jaw"/>
  <say text="顎" as="jaw"/>
  <say text="親指" as="thumb"/>
  <say text="人差指" as="index"/>
  <say text="人指" as="index"/>
  <say text="中指" as="middle"/>
  <say text="薬指" as="ring"/>
  <say text="小指" as="little"/>
  <say text="捩" as="twist"/>
  <say text="先" as="tip"/>

  <!-- A joint with one of these words, or whose name starts with "__", helps another bone. -->
  <helpers words="ik fk pole target ctrl control tweak mch org vis twist roll share end nub tip
                  leaf top helper slot socket lid brow lash blink"/>
</bone-names>
