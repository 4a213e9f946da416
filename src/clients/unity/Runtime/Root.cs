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

        /// <summary>Takes the daemon's placement.</summary>
        public void Follow()
        {
            Forget();
            if (session.IsRootCurrent)
            {
                Trs root = session.Playback.Pose.Root;
                Put(root.Position, root.Rotation);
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
            }
            MeasureSpeed(placement.Position - before.Position, seconds);
            float rounded = MathF.Round(speed / SpeedStep) * SpeedStep;
            if (rounded != reportedSpeed && !string.IsNullOrEmpty(speedParameter))
            {
                session.Send(session.CharacterCommand("/param/").Name(speedParameter).Add(rounded).Add(NoFade));
                reportedSpeed = rounded;
            }
        }

        /// <summary>Makes the next Lead send everything.</summary>
        public void Forget()
        {
            reported = null;
            reportedSpeed = null;
        }

        /// <summary>Moves the transform; both arguments are in the daemon's world.</summary>
        public void Put(Vector3 position, Quaternion rotation) => transform.SetPositionAndRotation(
            position.Mirrored().ToUnity(), (rotation.Mirrored() * Quaternion.Conjugate(Facing)).ToUnity());

        /// <summary>Moves the transform back to the first placement that was sent.</summary>
        public void PutHome()
        {
            if (home.HasValue)
            {
                transform.SetPositionAndRotation(
                    home.Value.Position.Mirrored().ToUnity(), home.Value.Rotation.Mirrored().ToUnity());
            }
        }

        public void SendPlacement()
        {
            Trs placement = transform.GetPlacement();
            home = home ?? placement;
            Vector3 front = Vector3.Transform(Vector3.UnitZ, placement.Rotation * Facing.Mirrored());
            float yaw = MathF.Atan2(front.X, front.Z) * DegreesPerRadian;
            session.SendPlace(session.CharacterCommand("/place").Add(placement.Position).Add(yaw));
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
