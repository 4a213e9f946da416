<?xml version="1.0" encoding="UTF-8"?>
<!-- What riggers call the bones of a humanoid.

     A joint's name is cut into words at separators, capitals and digits, and "left", "right", "l"
     and "r" give its side. It matches an entry below when some of its words in a row spell that
     entry, so prefixes and suffixes do no harm. The fewer words left over and the earlier the
     entry, the better the match. The spine is found from the tree and needs no names. -->
<bone-names version="1">
  <bone role="hips" names="hips hip pelvis"/>
  <bone role="neck" names="neck necklower spine004"/>
  <bone role="head" names="head spine006 skullbase skull"/>
  <bone role="jaw" names="lowerjaw jawroot jaw mandible"/>

  <!-- Each of these stands for both sides. -->
  <bone role="leftEye" names="eye eyeball faceeye"/>
  <bone role="leftShoulder" names="clavicle collar collarbone shoulder sternoclavicular clav scapula"/>
  <bone role="leftUpperArm" names="upperarm uparm armupper shldr shldrbend humerus bicep arm shoulder"/>
  <bone role="leftLowerArm" names="forearm forearmbend lowerarm loarm lowarm armlower elbow radius"/>
  <bone role="leftHand" names="wrist hand"/>
  <bone role="leftUpperLeg" names="upperleg upleg legupper thigh thighbend femur leg hip"/>
  <bone role="leftLowerLeg" names="lowerleg loleg lowleg leglower calf shin knee tibia leg"/>
  <bone role="leftFoot" names="ankle foot"/>
  <bone role="leftToes" names="toebase toes toe ball foot"/>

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

  <!-- A joint with one of these words, or whose name starts with "__", helps another bone. -->
  <helpers words="ik fk pole target ctrl control tweak mch org vis twist roll share end nub tip
                  leaf top slot socket lid brow lash blink"/>
</bone-names>
