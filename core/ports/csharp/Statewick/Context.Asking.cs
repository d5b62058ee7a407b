namespace Statewick.Internal
{
    using System.Runtime.CompilerServices;

    // How code calls the game's commands, queries and dice.
    internal sealed partial class Context
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Do(int command, Arguments arguments)
        {
            Value[] values = Arguments.Evaluate(arguments, this);
            if (Recorder != null)
            {
                Recorder.Calling(command);
            }
            Supplies[command].Command(values);
        }

        /// <summary>For a bool, an int or a float.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Ask(HostFunction query, Arguments arguments)
        {
            Value[] values = Arguments.Evaluate(arguments, this);
            if (Recorder != null)
            {
                Recorder.Calling(query.Index);
            }
            Value answer = Supplies[query.Index].Query(values);
            if (answer.Kind != query.PlainKind || IsOverridden)
            {
                answer = TakeAnswer(query, answer);
            }
            else if (Recorder != null)
            {
                Recorder.Answered(query, answer.AsFloat);
            }
            return answer.AsFloat;
        }

        public string AskText(HostFunction query, Arguments arguments)
        {
            Value[] values = Arguments.Evaluate(arguments, this);
            Recorder?.Calling(query.Index);
            return TakeAnswer(query, Supplies[query.Index].Query(values)).AsString;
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
