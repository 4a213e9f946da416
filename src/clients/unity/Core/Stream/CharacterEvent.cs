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

        /// <summary>"request", "source", "motion" or "walk".</summary>
        public string Name { get; }

        /// <summary>Which request, source or layer.</summary>
        public string Id { get; }

        public string State { get; }
        public string Detail { get; }

        public override string ToString() => $"{Name} {Id} {State} {Detail}".TrimEnd();
    }
}
