using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Animblend
{
    /// <summary>
    /// Moves and voices this character from an animblend daemon. Put it on the model's root, with the
    /// model in its T- or A-pose. Use it from the main thread only.
    /// </summary>
    [AddComponentMenu("Animblend/Animblend Character")]
    [DefaultExecutionOrder(-100)]
    [DisallowMultipleComponent]
    public sealed partial class AnimblendCharacter : MonoBehaviour
    {
        [Header("Daemon")]
        public string host = "127.0.0.1";

        public int port = 9401;

        [Tooltip("The character's name in the daemon's configuration.")]
        public string character = "agent";

        [Tooltip("Seconds by which everything is shown behind the daemon. Raise it on a jittery network.")]
        [Range(0, 0.4f)]
        public float delay = 0.05f;

        [Header("Sharing the body with the Animator")]
        public WeightSource weightSource = WeightSource.Manual;

        [Tooltip("The stream's weight in each part, where it is not 1. A later entry overrides an earlier one.")]
        public List<PartWeight> partWeights = new List<PartWeight>();

        [Tooltip("The weight from which an Animator layer takes the parts that it is named after.")]
        [Range(0, 1)]
        public float layerThreshold = 0.9f;

        [Tooltip("Seconds that a part takes to change hands.")]
        public float fadeSeconds = 0.3f;

        public PoseTiming poseTiming = PoseTiming.AfterAnimator;

        [Header("Placement")]
        public RootOwner rootOwner = RootOwner.Daemon;

        [Tooltip("On connecting, put the daemon's character where this one stands, and make that its home.")]
        public bool placeOnConnect = true;

        [Tooltip("The daemon's parameter that is given the speed when the engine owns the root. Empty for none.")]
        public string speedParameter = "speed";

        [Header("The room")]
        [Tooltip("The name by which the daemon knows the main camera. Empty for none.")]
        public string cameraName = "camera";

        [Tooltip("Things that GRETA and the daemon can look and point at, by the names of their game objects.")]
        public List<Transform> sharedObjects = new List<Transform>();

        [Header("Optional")]
        [Tooltip("Plays the speech. If empty, one is added to the head.")]
        public AudioSource audioSource;

        [Tooltip("If empty, the first on this object or below it.")]
        public Animator animator;

        [Tooltip("Bones for the joints that cannot be found by role or name.")]
        public List<BoneChoice> boneChoices = new List<BoneChoice>();

        public CharacterEvents events = new CharacterEvents();

        readonly Session session = new Session();
        readonly PartWeights weights = new PartWeights();
        readonly AnimatorLayers layers = new AnimatorLayers();
        readonly Voice voice = new Voice();
        Body body;
        BlendShapes shapes;
        Root root;
        Room room;
        AnimblendLatePass latePass;

        /// <summary>The character's frames have begun to arrive, and the skeleton is bound.</summary>
        public event Action Connected;

        /// <summary>This frame's pose has just been written: the moment for IK of your own.</summary>
        public event Action PoseApplied;

        /// <summary>One of the daemon's events, in the frame that shows it.</summary>
        public event Action<CharacterEvent> EventRaised;

        /// <summary>A lost connection or a refused command. It is logged as a warning too.</summary>
        public event Action<string> ProblemFound;

        /// <summary>Whether the character's frames are arriving.</summary>
        public bool IsConnected => session.Playback.IsLive;

        /// <summary>From Say, or a request from elsewhere, until all requests and speech have ended.</summary>
        public bool IsBusy => session.IsBusy;

        public bool IsSpeaking => session.IsSpeaking;

        /// <summary>The time being shown, in seconds on the daemon's clock. It has meaning while connected.</summary>
        public double StreamTime => session.Playback.Time;

        /// <summary>The daemon's joints and blendshapes that nothing here follows.</summary>
        public IReadOnlyList<string> Unbound { get; private set; } = Array.Empty<string>();

        /// <summary>Fades the stream's weight in these parts. Without `fade` it takes fadeSeconds.</summary>
        public void SetWeight(BodyParts parts, float weight, float? fade = null)
        {
            Prepare();
            weights.Set(parts, weight, fade ?? fadeSeconds);
        }

        /// <summary>The stream's present weight, from all sources; of several parts, the greatest.</summary>
        public float GetWeight(BodyParts parts) => weights.Get(parts);

        void Awake() => Prepare();

        void OnValidate() => ReadPartWeights();

        void Update()
        {
            Prepare();
            session.Update(Time.realtimeSinceStartupAsDouble, delay);
            if (!isActiveAndEnabled)
            {
                return; // A handler has deactivated us.
            }
            if (IsConnected)
            {
                Bind();
            }
            if (rootOwner == RootOwner.Daemon)
            {
                root.Follow();
            }
            voice.Update(audioSource, session.Playback);
            ApplyPose(PoseTiming.BeforeAnimator);
        }

        void LateUpdate() => ApplyPose(PoseTiming.AfterAnimator);

        void OnDisable()
        {
            room.Leave();
            root.FinishReset();
            session.Dispose();
            voice.Stop();
            body?.Release();
            shapes?.Release();
        }

        void OnDestroy() => Destroy(latePass);

        // Not left to Awake, which has not run if a command is given to an inactive object.
        void Prepare()
        {
            session.Aim(host, port, character);
            if (body != null)
            {
                return;
            }
            body = new Body(transform);
            ReadPartWeights();
            root = new Root(transform, session);
            room = new Room(this, session);
            session.Arrived += Greet;
            session.EventRaised += happened => EventRaised?.Invoke(happened);
            session.EventRaised += happened => events.Raise(happened);
            session.ProblemFound += Warn;
            latePass = gameObject.AddComponent<AnimblendLatePass>();
            latePass.hideFlags = HideFlags.HideInInspector;
            latePass.Turn = FinishFrame;
        }

        void ReadPartWeights()
        {
            for (int part = 0; part < Part.Count; part++)
            {
                int last = partWeights.FindLastIndex(entry => entry.parts.Has(part));
                weights.Set((BodyParts)(1 << part), last < 0 ? 1 : partWeights[last].weight, fadeSeconds);
            }
        }

        void Greet()
        {
            Bind();
            root.Enter(placeOnConnect);
            room.Enter();
            Connected?.Invoke();
            events.connected.Invoke();
        }

        void Bind()
        {
            Rig rig = session.Playback.Pose.Rig;
            if (rig == body.Binding?.Rig)
            {
                return;
            }
            animator = animator != null ? animator : GetComponentInChildren<Animator>();
            body.Bind(rig, animator, boneChoices);
            shapes?.Release();
            shapes = new BlendShapes(transform, rig);
            root.Facing = body.Space.Facing;
            if (audioSource == null)
            {
                AddAudioSource();
            }
            string[] unbound = body.Binding.UnboundJoints.Concat(shapes.Unbound).ToArray();
            if (unbound.Length > 0 && !unbound.SequenceEqual(Unbound))
            {
                session.Report($"nothing here follows these joints and blendshapes: {string.Join(", ", unbound)}");
            }
            Unbound = unbound;
        }

        void AddAudioSource()
        {
            Transform head = body.Find("head");
            audioSource = (head != null ? head : transform).gameObject.AddComponent<AudioSource>();
            audioSource.playOnAwake = false;
            audioSource.spatialBlend = 1;
            audioSource.dopplerLevel = 0; // A nod must not bend the pitch.
        }

        void ApplyPose(PoseTiming moment)
        {
            Frame pose = session.Playback.Pose;
            if (moment != poseTiming || !isActiveAndEnabled || body.Binding == null)
            {
                return;
            }
            BodyParts claimed = weightSource == WeightSource.AnimatorLayers
                ? layers.Claimed(animator, layerThreshold)
                : BodyParts.None;
            weights.Share(session.IsLost ? BodyParts.All : claimed, weightSource == WeightSource.Greta, fadeSeconds);
            weights.Advance(Time.unscaledDeltaTime, pose.GretaWeights);
            body.Apply(pose, weights.Values);
            shapes.Apply(pose, weights.Values);
            PoseApplied?.Invoke();
        }

        // By now every script has moved what it moves and given its commands.
        void FinishFrame()
        {
            ApplyPose(PoseTiming.AfterIK);
            if (poseTiming != PoseTiming.AfterIK && isActiveAndEnabled && body.IsVrm)
            {
                body.ApplyEyes(weights.Values);
                shapes.Apply(session.Playback.Pose, weights.Values);
            }
            if (IsConnected)
            {
                if (rootOwner == RootOwner.Engine)
                {
                    root.Lead(speedParameter, Time.unscaledDeltaTime);
                }
                room.Report();
            }
            session.Flush();
        }

        void Warn(string problem)
        {
            Debug.LogWarning($"animblend: {problem}", this);
            ProblemFound?.Invoke(problem);
        }
    }
}
