namespace Animblend
{
    internal enum MessageType
    {
        Hello = 1,
        Character = 2,
        Removed = 3,
        Frame = 4,
        QuantisedFrame = 5,
        Tick = 6,
        Audio = 7,
        AudioCancel = 8,
        Event = 9,
        Answer = 10,
        Subscribe = 256,
        Command = 257,
    }
}
