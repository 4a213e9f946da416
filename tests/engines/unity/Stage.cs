using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Animblend.Tests
{
    /// <summary>A scene with one character and one thing to look at, and a record of what happens in it.</summary>
    static partial class Stage
    {
        static readonly List<object> Problems = new List<object>();
        static readonly List<object> Trace = new List<object>();
        static readonly List<string> Events = new List<string>();
        static readonly List<Request> Requests = new List<Request>();
        static readonly Dictionary<string, Transform> Named = new Dictionary<string, Transform>();
        static Transform[] bones;
        static SkinnedMeshRenderer[] meshes;
        static AnimblendCharacter character;
        static Animator animator;
        static Script script;
        static object poseInCallback;

        public static Transform Find(string name) => Named[name];

        public static void Build(List<BoneSpec> boneSpecs, List<MeshSpec> meshSpecs, Vector3 position, float yaw, Dictionary<string, object> settings)
        {
            var root = new GameObject("root");
            root.SetActive(false);
            Named["root"] = root.transform;
            Named["target"] = new GameObject("target").transform;
            animator = root.AddComponent<Animator>();
            script = root.AddComponent<Script>();
            bones = new Transform[boneSpecs.Count];
            for (int i = 0; i < bones.Length; i++)
            {
                bones[i] = AddBone(boneSpecs[i]);
            }
            meshes = meshSpecs.Select(AddMesh).ToArray();
            Move("root", position, yaw, new Vector3());
            character = root.AddComponent<AnimblendCharacter>();
            Listen();
            Configure(settings);
            root.SetActive(true);
        }

        public static void Clear()
        {
            Named.Keys.ToList().ForEach(Destroy);
            Named.Clear();
            Array.ForEach(new IList[] { Problems, Trace, Events, Requests, Heard }, list => list.Clear());
        }

        public static void Configure(Dictionary<string, object> settings) => SetFields(character, settings);

        public static void Call(string name, object[] arguments)
        {
            if (name == "Reset")
            {
                character.Reset();
                return;
            }
            object result = Remote.Invoke(typeof(AnimblendCharacter).GetMethods().Where(method => method.Name == name), character, arguments);
            if (result is Request)
            {
                Requests.Add((Request)result);
                Await((Request)result);
            }
        }

        public static void Move(string name, Vector3 position, float yaw, Vector3 velocity)
        {
            Named[name].SetPositionAndRotation(position, Quaternion.AngleAxis(yaw, Vector3.up));
            script.Moved = Named[name];
            script.Velocity = velocity;
        }

        public static void Destroy(string name) => UnityEngine.Object.Destroy(Named[name].gameObject);

        public static void SetActive(bool active) => Named["root"].gameObject.SetActive(active);

        public static void SetShape(int mesh, int shape, float value) => meshes[mesh].SetBlendShapeWeight(shape, value);

        /// <summary>Has the Animator hold a bone, on a second layer of the given name and weight.</summary>
        public static void Animate(Transform bone, Quaternion rotation, string layer, float weight)
        {
            animator.TestClip[bone] = rotation;
            animator.runtimeAnimatorController = new RuntimeAnimatorController();
            animator.TestLayers.Clear();
            animator.TestLayers.Add(KeyValuePair.Create("Base Layer", 0f));
            animator.TestLayers.Add(KeyValuePair.Create(layer, weight));
        }

        /// <summary>Has an ordinary script hold a bone in LateUpdate, and notes that bone in PoseApplied.</summary>
        public static void SolveIk(Transform bone, Quaternion rotation)
        {
            script.Solve = () => bone.localRotation = rotation;
            character.PoseApplied += () => poseInCallback = Numbers(bone.localRotation);
        }

        public static void AssignSpeaker() => character.audioSource = Named["target"].gameObject.AddComponent<AudioSource>();

        /// <summary>Bytes that the main thread allocates over some frames, in each of which a script also gives commands.</summary>
        public static long Garbage(int frames, bool littering)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < frames; frame++)
            {
                character.SetParam("speed", frame % 2);
                character.SetWeight(BodyParts.Hands, frame % 2);
                poseInCallback = littering ? new object() : null;
                Remote.RunFrame();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        public static void Record()
        {
            if (character == null || !character.IsConnected || double.IsInfinity(character.StreamTime))
            {
                return;
            }
            AudioSource source = character.audioSource;
            Trace.Add(new
            {
                time = character.StreamTime,
                events = Events.ToArray(),
                shape = meshes.Length > 0 ? meshes[0].GetBlendShapeWeight(0) : 0,
                arms = character.GetWeight(BodyParts.Arms),
                speaking = character.IsSpeaking,
                sound = source != null && source.isPlaying ? source.TestPosition : (double?)null,
                root = Numbers(character.transform.position),
            });
            Events.Clear();
        }

        public static object History() => Trace;

        public static object Sound() => new
        {
            samples = character.audioSource.clip?.TestData.Select(sample => (int)(sample * 32768)),
            position = Numbers(character.audioSource.transform.position),
        };

        public static object Bones() => bones.Select(bone => new
        {
            t = Numbers(bone.position), r = Numbers(bone.rotation), local = Numbers(bone.localRotation), s = Numbers(bone.localScale),
        });

        public static object State() => new
        {
            live = character.IsConnected,
            frames = Trace.Count,
            busy = character.IsBusy,
            speaking = character.IsSpeaking,
            unbound = character.Unbound,
            problems = Problems,
            requests = Requests.Select(request => new
            {
                state = request.State.ToString().ToLowerInvariant(), detail = request.Detail, waiting = ((IEnumerator)request).MoveNext(),
            }),
            root = new { t = Numbers(character.transform.position), r = Numbers(character.transform.rotation) },
            shapes = meshes.Select(mesh => Enumerable.Range(0, mesh.sharedMesh.blendShapeCount).Select(mesh.GetBlendShapeWeight)),
            weights = new[] { BodyParts.Arms, BodyParts.Legs, BodyParts.Trunk, BodyParts.Face }.ToDictionary(part => part.ToString(), character.GetWeight),
            callback = poseInCallback,
        };

        static float[] Numbers(Vector3 v) => new[] { v.x, v.y, v.z };

        static float[] Numbers(Quaternion q) => new[] { q.x, q.y, q.z, q.w };

        static Transform AddBone(BoneSpec spec)
        {
            Transform bone = (spec.parent < 0 ? Named["root"] : bones[spec.parent]).TestAddChild(spec.name);
            bone.localPosition = spec.t;
            bone.localRotation = spec.r;
            bone.localScale = spec.s;
            if (spec.role.HasValue)
            {
                animator.TestAvatar[spec.role.Value] = bone;
            }
            return Named[spec.name] = bone;
        }

        static SkinnedMeshRenderer AddMesh(MeshSpec spec)
        {
            SkinnedMeshRenderer renderer = Named["root"].TestAddChild("mesh").gameObject.AddComponent<SkinnedMeshRenderer>();
            renderer.bones = bones;
            renderer.sharedMesh = new Mesh { TestShapes = spec.shapes.ToArray(), TestFullWeight = spec.full };
            return renderer;
        }

        /// <summary>A user's script, at the default execution order.</summary>
        sealed class Script : MonoBehaviour
        {
            public Transform Moved;
            public Vector3 Velocity;
            public Action Solve;

            void Update()
            {
                if (Moved != null)
                {
                    Moved.localPosition += Velocity * Time.unscaledDeltaTime;
                }
            }

            void LateUpdate() => Solve?.Invoke();
        }
    }

    public sealed class BoneSpec
    {
        public string name;
        public int parent;
        public HumanBodyBones? role;
        public Vector3 t;
        public Quaternion r;
        public Vector3 s;
    }

    /// <summary>Its samples count up in steps of 1/32768, and wrap round.</summary>
    public sealed class ClipSpec
    {
        public int length, channels, rate;
        public bool compressed;

        public AudioClip Make()
        {
            AudioClip clip = AudioClip.Create("voice", length, channels, rate, false);
            clip.SetData(Enumerable.Range(0, length * channels).Select(i => (short)i / 32768f).ToArray(), 0);
            clip.TestIsCompressed = compressed;
            return clip;
        }
    }

    public sealed class MeshSpec
    {
        public List<string> shapes;
        public float full;
    }
}
