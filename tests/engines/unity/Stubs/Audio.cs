using System;

namespace UnityEngine
{
    public static class AudioSettings
    {
        // Not the game's clock, so that mixing the two up shows.
        public static double dspTime => Time.realtimeSinceStartupAsDouble + 1000;
    }

    public sealed class AudioClip : Object
    {
        public float[] TestData;
        public bool TestIsCompressed;

        public int samples { get; private set; }
        public int frequency { get; private set; }
        public int channels => TestData.Length / samples;

        public static AudioClip Create(string name, int lengthSamples, int channels, int frequency, bool stream) =>
            new AudioClip { name = name, samples = lengthSamples, frequency = frequency, TestData = new float[lengthSamples * channels] };

        public bool LoadAudioData() => true;

        public bool GetData(float[] data, int offsetSamples)
        {
            Array.Copy(TestData, offsetSamples, data, 0, TestIsCompressed ? 0 : data.Length);
            return !TestIsCompressed;
        }

        public bool SetData(float[] data, int offsetSamples)
        {
            data.CopyTo(TestData, offsetSamples * (TestData.Length / samples));
            return true;
        }
    }

    public sealed class AudioSource : Behaviour
    {
        double startsAt = double.NaN;
        int firstSample;

        public AudioClip clip { get; set; }
        public bool loop { get; set; }
        public bool playOnAwake { get; set; }
        public float spatialBlend { get; set; }
        public float dopplerLevel { get; set; }

        /// <summary>True from being scheduled, as in Unity.</summary>
        public bool isPlaying => !double.IsNaN(startsAt) && timeSamples < clip.samples;

        /// <summary>Seconds into the clip; negative while it waits for its time.</summary>
        public double TestPosition => AudioSettings.dspTime - startsAt + (double)firstSample / clip.frequency;

        public int timeSamples
        {
            get { return AudioSettings.dspTime > startsAt ? (int)(TestPosition * clip.frequency) : firstSample; }
            set
            {
                if (value < 0 || value >= clip.samples)
                {
                    throw new ArgumentOutOfRangeException(nameof(value));
                }
                firstSample = value;
                startsAt = Math.Max(startsAt, AudioSettings.dspTime);
            }
        }

        public void PlayScheduled(double time) => startsAt = Math.Max(time, AudioSettings.dspTime);

        public void Stop()
        {
            startsAt = double.NaN;
            firstSample = 0;
        }

        void OnDisable() => Stop();
    }
}
