namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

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

        public Context(Machine machine, Definition definition, Host host, string self)
        {
            Machine = machine;
            Definition = definition;
            Host = host;
            Self = self;
            Listeners = new Listeners(this);
            Reset();
        }

        public void Reset()
        {
            Status = Status.NotStarted;
            Now = 0;
            Carry = 0;
            NoteMove();
            Generator = Generator.Seeded(0);
            Variables = Definition.Variables.Select(variable => variable.Initial).ToArray();
            Memory = new Memory();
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

        /// <summary>A copy on which a selection can run unnoticed.</summary>
        public Context ToLookAt()
        {
            var copy = new Context(null, Definition, Host, Self) {
                Variables = Variables, Memory = Memory, Ongoing = Ongoing, Now = Now, Generator = Generator, Translator = Translator,
                Overrides = Overrides,
            };
            copy.Active.AddRange(Active);
            copy.Listeners.IsQuiet = true;
            return copy;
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
            Host.Do(command.Name, arguments);
        }

        public Value Ask(HostFunction query, Value[] arguments)
        {
            Recorder?.Callback(CallbackKind.Call, query.Index);
            Value answer = Host.Ask(query.Name, arguments);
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
                Withdraw(envelope => envelope.Label == label);
            }
        }

        public void Withdraw(Predicate<Envelope> matches)
        {
            Timers.RemoveAll(matches);
            Queue.RemoveAll(matches);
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
