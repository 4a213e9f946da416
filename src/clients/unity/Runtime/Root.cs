using System;
using System.Numerics;
using Transform = UnityEngine.Transform;

namespace Animblend
{
    /// <summary>Keeps the character's transform and the daemon's root together, whichever leads.</summary>
    internal sealed class Root
    {
        const float DegreesPerRadian = 180 / MathF.PI;

        /// <summary>In m/s: a smaller change of speed is not worth a command.</summary>
        const float SpeedStep = 0.02f;

        /// <summary>In m/s: anything faster has been teleported.</summary>
        const float MostSpeed = 20;

        /// <summary>Evens out a transform that moves in physics steps rather than every frame.</summary>
        const float SpeedSmoothingSeconds = 0.1f;

        /// <summary>The speed is smooth already, and a fade would start afresh in every frame.</summary>
        const float NoFade = 0;

        readonly Transform transform;
        readonly Session session;
        Trs? home;
        bool owesHome;
        bool isResetting;
        Trs? reported;
        float? reportedSpeed;
        float speed;

        public Root(Transform transform, Session session)
        {
            this.transform = transform;
            this.session = session;
        }

        /// <summary>Where the model has its front, within the transform.</summary>
        public Quaternion Facing { get; set; } = Quaternion.Identity;

        /// <summary>On a new connection. Where it first stands is its home, unless it has been given one.</summary>
        public void Enter(bool places)
        {
            Forget();
            FinishReset();
            if (places)
            {
                SendPlacement();
                home = home ?? Measure();
            }
            if (home.HasValue)
            {
                SetHome(home.Value);
            }
        }

        /// <summary>Takes the daemon's placement.</summary>
        public void Follow()
        {
            Forget();
            if (session.IsRootCurrent)
            {
                Put(session.Playback.Pose.Root);
                isResetting = false;
            }
        }

        /// <summary>Tells the daemon what has changed since the last frame.</summary>
        public void Lead(string speedParameter, float seconds)
        {
            Trs placement = transform.GetPlacement();
            Trs before = reported ?? placement;
            if (!reported.HasValue || !placement.Equals(before))
            {
                SendPlacement();
                reported = placement;
                owesHome = true;
            }
            else if (owesHome)
            {
                SetHome(Measure()); // Or another program's reset would take the daemon's character away.
                owesHome = false;
            }
            MeasureSpeed(placement.Position - before.Position, seconds);
            float rounded = MathF.Round(speed / SpeedStep) * SpeedStep;
            if (rounded != reportedSpeed && !string.IsNullOrEmpty(speedParameter))
            {
                session.Send(session.CharacterCommand("/param/").Name(speedParameter).Add(rounded).Add(NoFade));
                reportedSpeed = rounded;
            }
        }

        /// <summary>In the daemon's world, as is a home.</summary>
        public void Place(Trs placement)
        {
            Put(placement);
            SendPlacement();
            isResetting = false;
        }

        public void SetHome(Trs placement)
        {
            home = placement;
            session.Send(Command("/home", placement));
        }

        public void Reset(float? fade, bool daemonLeads)
        {
            session.SendPlace(session.CharacterCommand("/reset").Add(fade));
            Forget();
            isResetting = daemonLeads;
        }

        /// <summary>Goes home by itself if the connection ended before a reset was shown.</summary>
        public void FinishReset()
        {
            if (isResetting && home.HasValue)
            {
                Put(home.Value);
            }
            isResetting = false;
        }

        /// <summary>Makes the next Lead send everything.</summary>
        void Forget()
        {
            reported = null;
            reportedSpeed = null;
        }

        void Put(Trs placement) => transform.SetPositionAndRotation(
            placement.Position.Mirrored().ToUnity(),
            (placement.Rotation.Mirrored() * Quaternion.Conjugate(Facing)).ToUnity());

        Trs Measure()
        {
            Trs placement = transform.GetPlacement();
            placement.Rotation *= Facing.Mirrored();
            return placement;
        }

        void SendPlacement() => session.SendPlace(Command("/place", Measure()));

        OscMessage Command(string path, Trs placement)
        {
            Vector3 front = Vector3.Transform(Vector3.UnitZ, placement.Rotation);
            float yaw = MathF.Atan2(front.X, front.Z) * DegreesPerRadian;
            return session.CharacterCommand(path).Add(placement.Position).Add(yaw);
        }

        void MeasureSpeed(Vector3 step, float seconds)
        {
            float distance = new Vector2(step.X, step.Z).Length();
            if (seconds > 0 && distance < MostSpeed * seconds)
            {
                speed += (distance / seconds - speed) * (1 - MathF.Exp(-seconds / SpeedSmoothingSeconds));
            }
        }
    }
}
