namespace Statewick.Internal
{
    /// <summary>
    /// One statement or test of a quiet frame, linked to those that may follow it. A call of a delegate costs as much as a
    /// stage's work, so the commonest sorts are played without one.
    /// </summary>
    internal sealed class Stage
    {
        /// <summary>A test of a number goes on by how that stands to the limit.</summary>
        private Stage ifLess;
        private Stage ifEqual;
        private Stage ifGreater;
        /// <summary>After a statement, a condition that fails, or NaN.</summary>
        private Stage otherwise;
        private Sort sort;
        /// <summary>Of the host function, or of the variable.</summary>
        private int index;
        private double limit;
        private HostFunction function;
        private Arguments arguments;
        private Truth truth;
        /// <summary>Of its block or guard, among those of the frame.</summary>
        private int place;
        private Transition enabled;

        private enum Sort { End, Command, Query, Variable, Other }

        /// <summary>Ends a frame, with the transition that it has found enabled, or null.</summary>
        public static Stage End(Transition enabled) => new Stage { enabled = enabled };

        public static Stage Of(Code block, int place, Stage next) => new Linker(block, place).Link(block.Statement, next);

        public static Stage Of(Transition transition, int place, Stage next)
        {
            var linker = new Linker(transition.Guard, place);
            Stage guard = linker.Link(transition.Guard.Expression, End(transition), next);
            return transition.HasConditions ? linker.Link(new Expression { Truth = transition.MeetsConditions }, guard, next) : guard;
        }

        /// <summary>
        /// Plays the stages from this one on, and returns the transition that is enabled, or null. The caller catches what is
        /// thrown, since Mono keeps nothing in registers inside a `try`.
        /// </summary>
        public static Transition Play(Stage stage, Context context)
        {
            while (stage.sort != Sort.End)
            {
                context.PlaceInFrame = stage.place;
                if (stage.sort == Sort.Command)
                {
                    context.Do(stage.index, stage.arguments);
                    stage = stage.otherwise;
                    continue;
                }
                double number = stage.sort == Sort.Query      ? context.Ask(stage.function, stage.arguments)
                                : stage.sort == Sort.Variable ? context.Variables[stage.index].AsFloat
                                : stage.truth(context)        ? 1 : 0;
                stage = number > stage.limit    ? stage.ifGreater
                        : number < stage.limit  ? stage.ifLess
                        : number == stage.limit ? stage.ifEqual
                                                : stage.otherwise;
            }
            return stage.enabled;
        }

        /// <summary>Makes the stages of one block or guard, from the last to the first.</summary>
        private sealed class Linker
        {
            /// <summary>Larger code stays one stage, since each leaf has its own.</summary>
            private const int MostOperations = 100;

            private readonly Code code;
            private readonly int place;

            public Linker(Code code, int place)
            {
                this.code = code;
                this.place = place;
            }

            public Stage Link(Statement statement, Stage next)
            {
                if (statement.Parts != null && code.Size <= MostOperations)
                {
                    for (int position = statement.Parts.Length - 1; position >= 0; --position)
                    {
                        next = Link(statement.Parts[position], next);
                    }
                    return next;
                }
                Stage stage = Branch(statement.Command != null ? Sort.Command : Sort.Other, Order.None, next, next);
                stage.index = statement.Command?.Index ?? 0;
                stage.arguments = statement.Arguments;
                stage.truth = statement.Run;
                return stage;
            }

            public Stage Link(Expression condition, Stage yes, Stage no)
            {
                Expression[] operands = code.Size <= MostOperations ? condition.Operands : null;
                switch (operands == null ? null : condition.Operation)
                {
                    case "not":
                        return Link(operands[0], no, yes);
                    case "and":
                    case "or":
                        Stage rest = condition.Operation == "and" ? yes : no;
                        for (int position = operands.Length - 1; position >= 0; --position)
                        {
                            rest = condition.Operation == "and" ? Link(operands[position], rest, no) : Link(operands[position], yes, rest);
                        }
                        return rest;
                }
                bool isCompared = condition.Orders != Order.None && condition.Operands[1].Constant.HasValue &&
                                  (condition.Operands[0].Query != null || condition.Operands[0].Variable.HasValue);
                Expression tested = isCompared ? condition.Operands[0] : condition;
                Sort sort = tested.Query != null ? Sort.Query : tested.Variable.HasValue ? Sort.Variable : Sort.Other;
                Stage stage = Branch(sort, isCompared ? condition.Orders : Order.Greater, yes, no);
                stage.limit = isCompared ? condition.Operands[1].Constant.Value.AsFloat : 0;
                stage.index = tested.Variable ?? 0;
                stage.function = tested.Query;
                stage.arguments = tested.Arguments;
                stage.truth = tested.Truth;
                return stage;
            }

            private Stage Branch(Sort sort, Order holds, Stage yes, Stage no) => new Stage {
                sort = sort,
                ifLess = (holds & Order.Less) != 0 ? yes : no,
                ifEqual = (holds & Order.Equal) != 0 ? yes : no,
                ifGreater = (holds & Order.Greater) != 0 ? yes : no,
                otherwise = (holds & Order.Unordered) != 0 ? yes : no,
                place = place,
            };
        }
    }
}
