using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;

namespace Animblend
{
    /// <summary>
    /// Follows one character of one daemon, over as many connections as it takes. Commands given
    /// while there is none wait for the next attempt, and are dropped if that fails.
    /// </summary>
    internal sealed class Session : IStreamListener, IDisposable
    {
        const double RetrySeconds = 0.5;
        const float MostTicksPerSecond = 120;
        const int MostWaitingBytes = 8 << 20;
        const int MostUploadBytes = 1 << 17;
        const uint PlainToken = 1;
        const uint QuietToken = 2;
        const uint PlaceToken = 3;

        readonly string idPrefix = "unity-" + Guid.NewGuid().ToString("N").Substring(0, 8) + "-";
        readonly OscMessage message = new OscMessage();
        readonly ByteQueue output = new ByteQueue();
        readonly ByteQueue waiting = new ByteQueue();
        readonly RequestList requests = new RequestList();
        readonly Uploads uploads = new Uploads();
        readonly Queue<string> problems = new Queue<string>();
        Connection connection;
        double nextAttempt = double.NegativeInfinity;
        uint character;
        bool hasTicked;
        bool admitsCommands;
        uint lastToken = PlaceToken;
        int placesUnanswered;
        double placedAfter;
        string lastProblem;

        /// <summary>The character's frames have begun. Commands given now go before those that were waiting.</summary>
        public event Action Arrived;

        public event Action<CharacterEvent> EventRaised;

        /// <summary>A problem that persists is reported once.</summary>
        public event Action<string> ProblemFound;

        public string Host { get; private set; }
        public int Port { get; private set; }
        public string CharacterName { get; private set; }
        public Playback Playback { get; } = new Playback();

        /// <summary>True from a failure until the character is back; false during the first attempt.</summary>
        public bool IsLost { get; private set; }

        /// <summary>From Arrived until the character or the connection is lost.</summary>
        public bool HasArrived { get; private set; }

        /// <summary>Changes whenever the commands that were waiting have been sent or dropped.</summary>
        public int Round { get; private set; }

        public bool IsSpeaking => Playback.Speeches.Begun(Playback.Time) != null;
        public bool IsBusy => requests.HasSpeech || IsSpeaking;

        /// <summary>False while the pose shown is from before the last SendPlace.</summary>
        public bool IsRootCurrent => Playback.IsLive && placesUnanswered == 0 && Playback.Pose.Time > placedAfter;

        /// <summary>Starts again if any of these has changed.</summary>
        public void Aim(string host, int port, string characterName)
        {
            if (host != Host || port != Port || characterName != CharacterName)
            {
                Host = host;
                Port = port;
                CharacterName = characterName;
                Dispose();
            }
        }

        /// <param name="now">Seconds on any steady clock.</param>
        public void Update(double now, double delay)
        {
            Receive(now);
            Playback.Advance(now, delay);
            Admit();
            RaiseEvents();
            while (problems.Count > 0)
            {
                string problem = problems.Dequeue();
                ProblemFound?.Invoke(problem);
            }
        }

        /// <summary>Ends the connection. The next Update opens another.</summary>
        public void Dispose()
        {
            Flush();
            Disconnect();
            EndCharacter(RequestState.Interrupted, "the client stopped listening");
            nextAttempt = double.NegativeInfinity;
            IsLost = false;
        }

        public OscMessage Command(string path) => message.Begin(path);

        public OscMessage CharacterCommand(string path) => message.Begin("/character/").Name(CharacterName).Path(path);

        public void Send(OscMessage command) => Send(command, PlainToken);

        /// <summary>For a command whose refusal is of no interest.</summary>
        public void SendQuietly(OscMessage command) => Send(command, QuietToken);

        public void SendPlace(OscMessage command) => placesUnanswered += Send(command, PlaceToken) ? 1 : 0;

        /// <summary>The outcome of speech with that id, or with a new one if it is empty.</summary>
        public Outcome NewSpeech(string id) =>
            Outcome.Speech(string.IsNullOrEmpty(id) ? idPrefix + ++lastToken : id);

        /// <summary>Sends a command, and follows it to its end.</summary>
        public Request Ask(OscMessage command, Outcome outcome)
        {
            var request = new Request(outcome) { Token = ++lastToken };
            requests.Add(request);
            if (!Send(command, request.Token))
            {
                requests.Refuse(request.Token, lastProblem);
            }
            return request;
        }

        /// <summary>A request that has failed before it could be sent.</summary>
        public Request Refuse(Outcome outcome, string problem)
        {
            Report(problem);
            return new Request(outcome).Enter(RequestState.Failed, problem);
        }

        /// <param name="samples">Interleaved, from -1 to 1.</param>
        public Request Speak(Outcome outcome, float[] samples, int rate, int channels)
        {
            Request request = Ask(CharacterCommand("/speak/open").Add(outcome.Id).Add(rate).Add(channels), outcome);
            uploads.Add(request, samples);
            return request;
        }

        public void Flush()
        {
            bool hasMore = admitsCommands;
            while (hasMore && output.Count < MostUploadBytes)
            {
                hasMore = uploads.SendPiece(this);
            }
            connection?.Send(output);
        }

        public void Report(string problem)
        {
            if (problem != lastProblem)
            {
                lastProblem = problem;
                problems.Enqueue(problem);
            }
        }

        bool Send(OscMessage command, uint token)
        {
            ByteQueue packet = command.Pack();
            if (packet.Count > StreamEncoder.MostPacketBytes || output.Count + waiting.Count > MostWaitingBytes)
            {
                Report("a command was dropped: one may have 1 MiB, and 8 MiB may wait to be sent");
                return false;
            }
            StreamEncoder.Command(admitsCommands ? output : waiting, token, packet);
            return true;
        }

        void Receive(double now)
        {
            if (connection == null && now >= nextAttempt)
            {
                connection = new Connection(Host, Port, this, now);
                StreamEncoder.Subscribe(output, 0, MostTicksPerSecond, CharacterName ?? "");
            }
            try
            {
                connection?.Receive(now);
            }
            catch (Exception error) when (error is IOException || error is SocketException)
            {
                nextAttempt = now + RetrySeconds;
                Disconnect();
                Lose(error.Message);
            }
        }

        void Admit()
        {
            admitsCommands = hasTicked;
            if (hasTicked && Playback.IsLive && !HasArrived)
            {
                HasArrived = true;
                Arrived?.Invoke();
            }
            if (admitsCommands)
            {
                output.Add(waiting);
                ClearWaiting();
            }
        }

        void ClearWaiting()
        {
            waiting.Clear();
            Round++;
        }

        void Disconnect()
        {
            connection?.Dispose();
            connection = null;
            output.Clear();
            ClearWaiting();
            hasTicked = admitsCommands = false;
            placesUnanswered = 0;
            placedAfter = double.NegativeInfinity;
        }

        void Lose(string cause)
        {
            IsLost = true;
            Report($"{Host}:{Port}: {cause}");
            EndCharacter(RequestState.Failed, lastProblem);
        }

        void EndCharacter(RequestState state, string reason)
        {
            character = 0;
            HasArrived = false;
            Playback.Stop();
            requests.EndAll(state, reason);
        }

        void RaiseEvents()
        {
            for (CharacterEvent happened = Playback.TakeEvent(); happened != null; happened = Playback.TakeEvent())
            {
                requests.Follow(happened);
                EventRaised?.Invoke(happened);
            }
        }

        void IStreamListener.OnHello(double ticksPerSecond) =>
            Playback.TickSeconds = ticksPerSecond >= 1 ? 1 / Math.Min(ticksPerSecond, MostTicksPerSecond) : 1;

        void IStreamListener.OnCharacter(uint id, string name, Rig rig)
        {
            if (name == CharacterName)
            {
                character = id;
                IsLost = false;
            }
        }

        void IStreamListener.OnRemoved(uint id)
        {
            if (id == character)
            {
                Lose($"character '{CharacterName}' was removed");
            }
        }

        void IStreamListener.OnFrame(uint id, Frame frame)
        {
            if (id == character)
            {
                Playback.AddFrame(frame);
            }
        }

        void IStreamListener.OnTick(double time)
        {
            Playback.AddTick(time);
            if (!hasTicked && character == 0)
            {
                IsLost = true;
                Report($"{Host}:{Port}: there is no character '{CharacterName}'; `animblend status` lists the names");
            }
            else if (!hasTicked)
            {
                lastProblem = null;
            }
            hasTicked = true;
        }

        void IStreamListener.OnAudio(uint id, AudioPiece piece)
        {
            if (id == character)
            {
                Playback.Speeches.Add(piece);
            }
        }

        void IStreamListener.OnAudioCancel(uint id, string request, double time)
        {
            if (id == character)
            {
                Playback.Speeches.Cancel(request, time);
            }
        }

        void IStreamListener.OnEvent(uint id, CharacterEvent happened)
        {
            if (id == character || id == StreamDecoder.WholeScene)
            {
                Playback.AddEvent(happened);
            }
        }

        void IStreamListener.OnAnswer(uint token, ArraySegment<byte> packet)
        {
            if (token == PlaceToken && placesUnanswered > 0)
            {
                placesUnanswered--;
                placedAfter = Playback.LatestTick + Playback.TickSeconds;
            }
            if (token > PlaceToken && !OscMessage.IsError(packet))
            {
                requests.Accept(token, Playback.EventCount);
            }
            else if (token != QuietToken && OscMessage.IsError(packet))
            {
                Report(string.Join(": ", OscMessage.Unpack(packet).Skip(1)));
                if (token > PlaceToken)
                {
                    requests.Refuse(token, lastProblem);
                }
            }
        }
    }
}
