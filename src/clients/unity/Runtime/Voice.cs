using System;
using UnityEngine;

namespace Animblend
{
    /// <summary>Plays speech on an AudioSource, in step with the pose shown.</summary>
    internal sealed class Voice
    {
        /// <summary>How far ahead a clip is scheduled, so that it starts on the exact sample.</summary>
        const double LeadSeconds = 0.2;

        /// <summary>Further out of step than this, as after a pause in the editor, the clip is moved.</summary>
        const double SlipSeconds = 0.15;

        AudioSource source;
        Speech speech;
        AudioClip clip;
        int uploaded;

        public void Update(AudioSource output, Playback playback)
        {
            Speech due = playback.Speeches.Begun(playback.Time) ?? playback.Speeches.Begun(playback.Time + LeadSeconds);
            if (output == null || !output.isActiveAndEnabled)
            {
                due = null;
            }
            if (due != speech || output != source || (due != null && due.Capacity != clip.samples))
            {
                Stop();
                source = output;
                if (due != null)
                {
                    Start(due, playback.Time);
                }
            }
            else if (speech != null)
            {
                Upload();
                KeepInStep(playback.Time);
            }
        }

        public void Stop()
        {
            if (speech == null)
            {
                return;
            }
            if (source != null && source.clip == clip)
            {
                source.Stop();
                source.clip = null;
            }
            UnityEngine.Object.Destroy(clip);
            speech = null;
        }

        void Start(Speech due, double time)
        {
            speech = due;
            clip = AudioClip.Create(due.Id, due.Capacity, due.Channels, due.Rate, false);
            uploaded = 0;
            Upload();
            source.clip = clip;
            source.loop = false;
            source.timeSamples = SampleAt(time);
            source.PlayScheduled(AudioSettings.dspTime + Math.Max(due.Start - time, 0));
        }

        void Upload()
        {
            if (uploaded < speech.Received)
            {
                var fresh = new float[(speech.Received - uploaded) * speech.Channels];
                Array.Copy(speech.Samples, uploaded * speech.Channels, fresh, 0, fresh.Length);
                clip.SetData(fresh, uploaded);
                uploaded = speech.Received;
            }
        }

        void KeepInStep(double time)
        {
            int expected = SampleAt(time);
            bool hasSlipped = Math.Abs(source.timeSamples - expected) > SlipSeconds * speech.Rate;
            if (hasSlipped && source.isPlaying && source.clip == clip)
            {
                source.timeSamples = expected;
            }
        }

        int SampleAt(double time) => (int)Math.Clamp((time - speech.Start) * speech.Rate, 0, speech.Length - 1);
    }
}
