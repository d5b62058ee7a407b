namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Everything that differs between two machines of one chart, and what their code can do.</summary>
    internal sealed class Context
    {
        /// <summary>Null in a copy to look at.</summary>
        public readonly Machine Machine;
        public readonly Host Host;
        public readonly string Self;
        public readonly Listeners Listeners;
        /// <summary>In document order, from the root.</summary>
        public readonly List<State> Active = new List<State>();
        public readonly Queue<Envelope> Raised = new Queue<Envelope>();
        public readonly List<Envelope> Queue = new List<Envelope>();
        /// <summary>By due time, and then in the order in which they were started.</summary>
        public readonly List<Envelope> Timers = new List<Envelope>();

        public Definition Definition;
        /// <summary>Null unless the game or the link has asked for one.</summary>
        public Recorder Recorder;
        /// <summary>Null until there is a link.</summary>
        public LinkedMachine Linked;
        /// <summary>The link's answers, which take the place of the game's; or null.</summary>
        public Values Overrides;
        /// <summary>Changes whenever the active states may have.</summary>
        public int Moves;
        public Status Status;
        public long Now;
        /// <summary>The fraction of a millisecond that advancing by seconds has left over.</summary>
        public double Carry;
        public Generator Generator;
        public IDice Dice;
        public Func<string, string> Translator;
        public Value[] Variables;
        public Memory Memory;
        public Ongoing Ongoing;
        /// <summary>The one most recently taken.</summary>
        public Event Event;
        public Value[] Params;
        public string Sender;
        public int TickLength;
        /// <summary>What `resumed` gives.</summary>
        public bool IsResuming;

        // Each of these is made when it is first needed.
        private Host.Supply[] supplies;
        private List<Value> stack;
        private Value[][] buffers;

        public Context(Machine machine, Definition definition, Host host, string self)
        {
            Machine = machine;
            Definition = definition;
            Host = host;
            Self = self;
            Listeners = new Listeners(this);
            Reset();
        }

        /// <summary>Where the arguments of calls are gathered.</summary>
        public List<Value> Stack => stack ?? (stack = new List<Value>());

        public void Adopt(Definition definition)
        {
            Definition = definition;
            supplies = null;
        }

        public Host.Supply SupplyOf(HostFunction function) => (supplies ?? (supplies = Host.SuppliesFor(Definition)))[function.Index];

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
            Generator = Generator.Seeded(0);
            Array.Resize(ref Variables, Definition.Variables.Length);
            for (int index = 0; index < Variables.Length; ++index)
            {
                Variables[index] = Definition.Variables[index].Initial;
            }
            Memory = Memory != null && Memory.IsEmpty ? Memory : new Memory();
            Ongoing = Definition.NeedsOngoing ? new Ongoing(Definition) : null;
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
        }

        /// <summary>Makes this a copy on which a selection can run unnoticed.</summary>
        public void LookAt(Context original)
        {
            Definition = original.Definition;
            supplies = original.supplies = original.supplies ?? Host.SuppliesFor(Definition);
            Variables = original.Variables;
            Memory = original.Memory;
            Ongoing = original.Ongoing;
            Now = original.Now;
            Generator = original.Generator;
            Translator = original.Translator;
            Overrides = original.Overrides;
            Listeners.IsQuiet = true;
            Active.Clear();
            foreach (State state in original.Active)
            {
                Active.Add(state);
            }
        }

        /// <summary>Runs a whole guard or block. A fault ends it, and gives NaN.</summary>
        public double Run(Code code)
        {
            try
            {
                return code.Body(this);
            }
            catch (CodeFaultException fault)
            {
                Report(fault.Message, code);
            }
            catch (Exception error)
            {
                Recorder?.Lose();
                Listeners.Keep(error);
            }
            return double.NaN;
        }

        public void Report(string failure, Code code) => Listeners.TellFault($"{failure}, in '{code.Key}' of {code.Owner.Describe()}");

        public bool Holds(Code guard) => guard == null || Run(guard) > 0;

        public Value Param(Field param)
        {
            int position = Event.PositionOf(param.Name);
            return position < 0 ? param.Initial : Params[position];
        }

        public void Do(HostFunction command, Value[] arguments)
        {
            Recorder?.Callback(CallbackKind.Call, command.Index);
            SupplyOf(command).Command(arguments);
        }

        public Value Ask(HostFunction query, Value[] arguments)
        {
            Recorder?.Callback(CallbackKind.Call, query.Index);
            Value answer = SupplyOf(query).Query(arguments);
            bool isPlain = answer.Kind == query.Result.Kind && !query.Result.IsRestricted && Recorder == null && Overrides == null;
            return isPlain ? answer : TakeAnswer(query, answer);
        }

        private Value TakeAnswer(HostFunction query, Value answer)
        {
            if (Overrides != null && Overrides.ContainsKey(query.Name))
            {
                answer = Overrides[query.Name];
            }
            Value? converted = answer.As(query.Result.Kind);
            if (!converted.HasValue)
            {
                Recorder?.Lose();
                string kinds = $"{Value.WithArticle(answer.Kind)}, not {Value.WithArticle(query.Result.Kind)}";
                throw new CodeFaultException($"the game answered {Errors.Quote(query.Name)} with {kinds}");
            }
            if (query.Result.IsRestricted)
            {
                TakeRestrictedAnswer(query, converted.Value);
            }
            else
            {
                Recorder?.Answered(query, converted.Value);
            }
            return converted.Value;
        }

        public int Draw(int low, int high)
        {
            if (low > high)
            {
                throw new CodeFaultException($"random({low}, {high}) has its bounds the wrong way round");
            }
            int? given = Dice?.Random(low, high);
            if (!given.HasValue)
            {
                Recorder?.DrewItself();
                return Generator.Between(low, high);
            }
            Recorder?.Rolled(given.Value);
            if (given < low || given > high)
            {
                throw new CodeFaultException($"the roll {given} is not between {low} and {high}");
            }
            return given.Value;
        }

        public bool Chance(double probability)
        {
            bool? given = Dice?.Chance(probability);
            if (!given.HasValue)
            {
                Recorder?.DrewItself();
                return Generator.Chance(probability);
            }
            Recorder?.Rolled(given.Value);
            return given.Value;
        }

        public void Raise(Event raised, Value[] values) =>
            Raised.Enqueue(new Envelope { Event = raised, Params = values, Sender = Self });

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
                Queue.Add(envelope);
            }
        }

        public void Schedule(Envelope envelope, double delay)
        {
            envelope.Due = Now + (long)Math.Max(0, delay);
            int position = Timers.Count;
            while (position > 0 && Timers[position - 1].Due > envelope.Due)
            {
                --position;
            }
            Timers.Insert(position, envelope);
        }

        public void Cancel(string label)
        {
            if (label.Length > 0)
            {
                Withdraw(Timers, label, null);
                Withdraw(Queue, label, null);
            }
        }

        public void WithdrawTimersOf(State state)
        {
            Withdraw(Timers, null, state);
            Withdraw(Queue, null, state);
        }

        private static void Withdraw(List<Envelope> list, string label, State source)
        {
            int kept = 0;
            for (int position = 0; position < list.Count; ++position)
            {
                Envelope envelope = list[position];
                if (label != null ? envelope.Label != label : envelope.Event.Transition?.Source != source)
                {
                    list[kept++] = envelope;
                }
            }
            list.RemoveRange(kept, list.Count - kept);
        }

        private void TakeRestrictedAnswer(HostFunction query, Value answer)
        {
            if (!query.Result.Admits(answer))
            {
                Recorder?.Lose();
                string choices = query.Result.Enumeration.ListOfValues;
                throw new CodeFaultException(
                    $"the game answered {Errors.Quote(query.Name)} with {Errors.Quote(answer.AsString)}, not one of {choices}");
            }
            Recorder?.Answered(query, answer);
            string warning = Listeners.IsQuiet ? null : Definition.Warnings.AboutAnswer(query, answer);
            if (warning != null)
            {
                Listeners.TellWarning(warning);
            }
        }
    }
}
