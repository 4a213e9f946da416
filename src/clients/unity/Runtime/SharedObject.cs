using UnityEngine;

namespace Animblend
{
    /// <summary>A transform that the daemon knows as an object, and what it has been told of it.</summary>
    internal sealed class SharedObject
    {
        readonly Box box;
        readonly AnimblendObject marker;
        readonly bool isMarked;
        Trs? reportedPlacement;
        float? reportedSeatHeight;
        bool reportedSolid;

        /// <param name="marker">May be null.</param>
        public SharedObject(string name, Transform thing, AnimblendObject marker)
        {
            Name = name;
            Thing = thing;
            this.marker = marker;
            isMarked = marker != null;
            box = new Box(thing, isMarked);
        }

        public string Name { get; }
        public Transform Thing { get; }

        /// <summary>It has been sat on, though it may not be marked as a seat.</summary>
        public bool IsUsedAsSeat { get; set; }

        public bool IsGone => Thing == null || (isMarked && (marker == null || !marker.isActiveAndEnabled));

        public bool IsMarkedBy(AnimblendObject other) => marker == other;

        /// <summary>Makes the next Report send everything.</summary>
        public void Forget()
        {
            reportedPlacement = null;
            reportedSolid = false;
        }

        /// <summary>Sends what has changed.</summary>
        public void Report(Session session)
        {
            Trs placement = Thing.GetPlacement();
            bool isSeat = IsUsedAsSeat || (isMarked && marker.seat);
            float? seatHeight = isSeat ? (isMarked ? marker.seatHeight : 0) : (float?)null;
            if (!reportedPlacement.HasValue || !placement.Equals(reportedPlacement.Value) ||
                seatHeight != reportedSeatHeight)
            {
                reportedPlacement = placement;
                reportedSeatHeight = seatHeight;
                SendBox(session, isSeat ? box.MeasureSeat(seatHeight.Value) : box.Measure());
            }
            bool isSolid = isSeat || (isMarked && marker.solid);
            if (isSolid != reportedSolid)
            {
                reportedSolid = isSolid;
                session.Send(Command(session).Path("/solid").Add(isSolid ? 1 : 0));
            }
        }

        /// <summary>Quietly, since another character may have been first.</summary>
        public void Remove(Session session) => session.SendQuietly(Command(session).Path("/remove"));

        OscMessage Command(Session session) => session.Command("/object/").Name(Name);

        void SendBox(Session session, Trs shape)
        {
            OscMessage command = Command(session).Add(shape.Position)
                .Add(shape.Rotation.X).Add(shape.Rotation.Y).Add(shape.Rotation.Z).Add(shape.Rotation.W);
            session.Send(shape.Scale.Length() > 0 ? command.Add(shape.Scale) : command);
        }
    }
}
