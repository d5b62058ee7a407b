namespace Statewick.Internal
{
    using System;
    using System.Runtime.ExceptionServices;

    /// <summary>Everything that differs between two machines of one chart, and what their code can do.</summary>
    internal sealed partial class Context : Pulse
    {
        public Value[] Variables;
        public Definition Definition;
        /// <summary>The one most recently taken.</summary>
        public Event Event;
        public Value[] Params;
        public string Sender;
        /// <summary>In document order, from the root.</summary>
        public Row<State> Active;
        public Row<Envelope> Raised;
        public Row<Envelope> Queue;
        /// <summary>By due time, and then in the order in which they were started.</summary>
        public Row<Envelope> Timers;
        /// <summary>Where the arguments of calls are gathered.</summary>
        public Row<Value> Stack;
        public Memory Memory;
        public Ongoing Ongoing;
        /// <summary>An exception from the game, which waits until the machine is at rest.</summary>
        public ExceptionDispatchInfo Thrown;
        public IDice Dice;
        public Func<string, string> Translator;
        /// <summary>Null until there is a link.</summary>
        public LinkedMachine Linked;
        /// <summary>Null in a copy.</summary>
        public readonly Machine Machine;
        public readonly Host Host;
        public readonly string Self;
        public readonly Listeners Listeners;
        /// <summary>Changes whenever the active states may have.</summary>
        public int Moves;
        public Status Status;
        public Generator Generator;
        /// <summary>What `resumed` gives.</summary>
        public bool IsResuming;

        private Values overrides;
        private Value[][] buffers;

        public Context(Machine machine, Definition definition, Host host, string self)
        {
            Machine = machine;
            Host = host;
            Self = self;
            Listeners = new Listeners(this);
            Adopt(definition);
            Reset();
        }

        /// <summary>The link's answers, which take the place of the game's; or null.</summary>
        public Values Overrides
        {
            get { return overrides; }
            set { IsOverridden = (overrides = value) != null; }
        }

        public State LastLeaf => Active[Active.Count - 1];

        /// <summary>A reset must follow.</summary>
        public void Adopt(Definition definition)
        {
            Definition = definition;
            Supplies = Host.SuppliesFor(definition);
            Variables = new Value[definition.Variables.Length];
            Memory = new Memory();
            Ongoing = definition.NeedsOngoing ? new Ongoing(definition) : null;
        }

        public bool IsActive(State state)
        {
            for (int position = Active.Count - 1; position >= 0; --position)
            {
                if (Active.Items[position] == state)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>For the params of an event that is handled at once. The next such event overwrites them.</summary>
        public Value[] BufferOf(int length)
        {
            if (buffers == null || buffers.Length <= length)
            {
                Array.Resize(ref buffers, length + 1);
            }
            return buffers[length] ?? (buffers[length] = new Value[length]);
        }

        public void Reset()
        {
            Status = Status.NotStarted;
            Now = 0;
            Carry = 0;
            NoteMove();
            Disturb();
            Generator = Generator.Unseeded;
            for (int index = 0; index < Variables.Length; ++index)
            {
                Variables[index] = Definition.Variables[index].Initial;
            }
            Memory.Clear();
            Ongoing?.Clear();
            Active.Clear();
            DropWaitingEvents();
            MakeCurrent(Definition.NoEvent, Event.NoValues, null);
        }

        public void NoteMove() => Moves = unchecked(Moves + 1);

        public void DropWaitingEvents()
        {
            Raised.Clear();
            Queue.Clear();
            Timers.Clear();
        }

        public void MakeCurrent(Event taken, Value[] values, string sender)
        {
            Event = taken;
            Params = values;
            Sender = sender;
            TickLength = 0;
        }

        /// <summary>Makes this a copy on which a selection can run unnoticed.</summary>
        public void LookAt(Context original)
        {
            Definition = original.Definition;
            Supplies = original.Supplies;
            Variables = original.Variables;
            Memory = original.Memory;
            Ongoing = original.Ongoing;
            Now = original.Now;
            Generator = original.Generator;
            Translator = original.Translator;
            Overrides = original.Overrides;
            Listeners.IsQuiet = true;
            Active.CopyFrom(original.Active);
        }

        /// <summary>Makes this a copy of all that a save holds, from a machine at rest with the same definition.</summary>
        public void CopyForSaving(Context original)
        {
            Status = original.Status;
            Now = original.Now;
            Carry = original.Carry;
            Generator = original.Generator;
            for (int index = 0; index < Variables.Length; ++index)
            {
                Variables[index] = original.Variables[index];
            }
            Active.CopyFrom(original.Active);
            Queue.CopyFrom(original.Queue);
            Timers.CopyFrom(original.Timers);
            Memory.CopyFrom(original.Memory);
            Ongoing?.CopyFrom(original.Ongoing);
        }

        /// <summary>Runs a whole guard or block. A fault ends it, and gives false.</summary>
        public bool Run(Code code)
        {
            try
            {
                return code.Truth(this);
            }
            catch (Exception error)
            {
                Fail(error, code);
                return false;
            }
        }

        /// <summary>Of a delay or a weight. A fault gives NaN.</summary>
        public double NumberOf(Code code)
        {
            try
            {
                return code.Number(this);
            }
            catch (Exception error)
            {
                Fail(error, code);
                return double.NaN;
            }
        }

        /// <summary>Takes what has ended some code: a fault, or an exception of the game's.</summary>
        public void Fail(Exception error, Code code)
        {
            if (error is CodeFaultException)
            {
                Report(error.Message, code);
            }
            else
            {
                Recorder?.Lose();
                Listeners.Keep(error);
            }
        }

        public void Rethrow()
        {
            ExceptionDispatchInfo waiting = Thrown;
            if (waiting != null)
            {
                Thrown = null;
                waiting.Throw();
            }
        }

        public void Report(string failure, Code code) => Listeners.TellFault($"{failure}, in '{code.Key}' of {code.Owner.Describe()}");

        public bool Holds(Code guard) => guard == null || Run(guard);

        public Value Param(Field param)
        {
            int position = Event.PositionOf(param.Name);
            return position < 0 ? param.Initial : Params[position];
        }

        public void Raise(Event raised, Value[] values)
        {
            Disturb();
            Raised.Add(new Envelope { Event = raised, Params = values, Sender = Self });
        }

        public void Enqueue(Envelope envelope)
        {
            Disturb();
            Queue.Add(envelope);
        }

        public void Send(Event sent, string label, Value[] values, double? delay, string recipient)
        {
            var envelope = new Envelope { Event = sent, Params = values, Sender = Self, Label = label };
            if (recipient != Self)
            {
                envelope.Recipient = Value.Agent(recipient);
            }
            Cancel(label);
            if (delay.HasValue)
            {
                Schedule(envelope, delay.Value);
            }
            else if (envelope.Recipient.HasValue)
            {
                Listeners.TellMessage(envelope);
            }
            else
            {
                Enqueue(envelope);
            }
        }

        public void Schedule(Envelope envelope, double delay)
        {
            Disturb();
            envelope.Due = Now + (delay > 0 ? (long)delay : 0);
            int position = Timers.Extend();
            for (; position > 0 && Timers.Items[position - 1].Due > envelope.Due; --position)
            {
                Timers.Items[position] = Timers.Items[position - 1];
            }
            Timers.Items[position] = envelope;
        }

        public void Cancel(string label)
        {
            if (label.Length > 0)
            {
                Withdraw(ref Timers, label, null);
                Withdraw(ref Queue, label, null);
            }
        }

        public void WithdrawTimersOf(State state)
        {
            Withdraw(ref Timers, null, state);
            Withdraw(ref Queue, null, state);
        }

        private static void Withdraw(ref Row<Envelope> row, string label, State source)
        {
            for (int position = row.Count - 1; position >= 0; --position)
            {
                if (label != null ? row.Items[position].Label == label : row.Items[position].Event.Transition?.Source == source)
                {
                    row.RemoveAt(position);
                }
            }
        }
    }
}
