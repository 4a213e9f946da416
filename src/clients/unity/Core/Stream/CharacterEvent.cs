namespace Animblend
{
    /// <summary>Something that happened to a character. Ignore names and states that you do not know.</summary>
    public sealed class CharacterEvent
    {
        internal CharacterEvent(MessageReader reader)
        {
            Time = reader.ReadTime();
            Name = reader.ReadString();
            Id = reader.ReadString();
            State = reader.ReadString();
            Detail = reader.ReadString();
        }

        /// <summary>Seconds on the daemon's clock.</summary>
        public double Time { get; }

        /// <summary>Such as "request", "speech", "walk", "state" or "cue".</summary>
        public string Name { get; }

        /// <summary>Which request, source, layer, hand or cue.</summary>
        public string Id { get; }

        public string State { get; }
        public string Detail { get; }

        /// <summary>How many came before it.</summary>
        internal long Number { get; set; }

        public override string ToString() => $"{Name} {Id} {State} {Detail}".TrimEnd();
    }
}
