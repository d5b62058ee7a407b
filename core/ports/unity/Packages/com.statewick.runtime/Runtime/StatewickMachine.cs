namespace Statewick
{
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>Plays a Statewick export. Another script of its object gives it a Host, in Awake.</summary>
    [AddComponentMenu("Statewick/Statewick Machine")]
    public sealed class StatewickMachine : MonoBehaviour
    {
        private static readonly Dictionary<TextAsset, Chart> Charts = new Dictionary<TextAsset, Chart>();

        [Tooltip("The exported chart. Components with the same file share one chart.")]
        public TextAsset ChartFile;
        [Tooltip("One of the chart's variants, or empty for the chart's own values.")]
        public string Variant = "";
        [Tooltip("What 'self' means in the chart. If it is empty, that is the chart's name.")]
        public string AgentName = "";
        [Tooltip("The same seed gives the same draws. With -1, it takes one from UnityEngine.Random.")]
        public int RandomSeed = -1;
        [Tooltip("Starts the machine before the first frame.")]
        public bool Autostart = true;
        [Tooltip("The frames in which time advances and the machine steps.")]
        public Frames Clock = Frames.Update;

        private Machine machine;

        public enum Frames { Update, FixedUpdate, Manual }

        /// <summary>The game's functions. This and the fields above are read when the machine is made.</summary>
        public Host Host { get; set; }

        /// <summary>It is made when it is first asked for.</summary>
        /// <exception cref="StatewickException">If the export is wrong, or host functions are missing.</exception>
        public Machine Machine => machine ?? (machine = Make());

        /// <summary>Unity can enter play mode with the statics of the last run, and the export may have changed.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetCharts() => Charts.Clear();

        private Machine Make()
        {
            if (ChartFile == null)
            {
                throw new StatewickException("there is no chart; set Chart File to an export");
            }
            if (!Charts.ContainsKey(ChartFile))
            {
                Charts[ChartFile] = Chart.Load(ChartFile.text);
            }
            Chart chart = string.IsNullOrEmpty(Variant) ? Charts[ChartFile] : Charts[ChartFile].Variant(Variant);
            var made = new Machine(chart, Host, string.IsNullOrEmpty(AgentName) ? null : AgentName);
            made.Seed(RandomSeed < 0 ? UnityEngine.Random.Range(0, int.MaxValue) : RandomSeed);
            // With the object, a click in the console selects it.
            made.OnFault(message => UnityEngine.Debug.LogError(name + ": " + message, this));
            made.OnWarning(message => UnityEngine.Debug.LogWarning(name + ": " + message, this));
            return made;
        }

        private void Start()
        {
            try
            {
                if (Machine.Status == Status.NotStarted && Autostart)
                {
                    Machine.Start();
                }
            }
            catch (StatewickException error) when (machine == null)
            {
                UnityEngine.Debug.LogError(name + ": " + error.Message, this);
            }
        }

        private void Update() => Play(Frames.Update);

        private void FixedUpdate() => Play(Frames.FixedUpdate);

        /// <summary>Cancels the tasks.</summary>
        private void OnDestroy() => machine?.Reset();

        private void Play(Frames frame)
        {
            // Inside FixedUpdate this is the fixed step. It is 0 while the time scale is.
            float seconds = UnityEngine.Time.deltaTime;
            if (frame == Clock && seconds > 0 && machine != null && machine.Status != Status.NotStarted)
            {
                machine.AdvanceSeconds(seconds);
                machine.Step();
            }
        }
    }
}
