using System;

namespace Animblend
{
    /// <summary>Receives decoded messages. Frames and bytes are borrowed for the call.</summary>
    internal interface IStreamListener
    {
        void OnHello(double ticksPerSecond);
        void OnCharacter(uint character, string name, Rig rig);
        void OnRemoved(uint character);
        void OnFrame(uint character, Frame frame);
        void OnTick(double time);
        void OnAudio(uint character, AudioPiece piece);
        void OnAudioCancel(uint character, string id, double time);
        void OnEvent(uint character, CharacterEvent happened);
        void OnAnswer(uint token, ArraySegment<byte> packet);
    }
}
