#include "editor/inspector/common_fields.h"

#include "core/chart/edits/competitors.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"
#include "core/tuning/value_text.h"
#include "editor/assist/refactoring.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {
namespace {

/// A wildcard stands alone, so adding one replaces the states, and adding a state replaces it.
std::optional<Error> setSources(Transition& transition, const References& sources) {
    if (sources.empty()) {
        return Error{Form::tr("a transition needs a source; add another first, or delete the transition")
                         .toStdString()};
    }
    const bool wasWildcard = isWildcard(transition);
    const bool replaces =
        sources.size() > transition.from.size() && (wasWildcard || wildcardScope(sources.back()).has_value());
    transition.from = replaces ? References{sources.back()} : sources;
    if (isWildcard(transition) != wasWildcard) {
        transition.first = !wasWildcard;
        transition.reenter = false;
        transition.except.clear();
    }
    return std::nullopt;
}

/// Two targets make sense only as a fork, so any other new target replaces the old.
void setTargets(const ChartIndex& index, Transition& transition, References targets) {
    if (targets.size() > transition.to.size()) {
        const StateIndex added = index.resolve(targets.back());
        const auto clashes = [&](const std::string& reference) {
            const StateIndex other = index.resolve(reference);
            if (other == noState || added == noState || other == added) {
                return false;
            }
            const StateIndex common = index.tree().commonAncestor(other, added);
            return common == other || common == added || index.state(common).kind != StateKind::Parallel;
        };
        std::erase_if(targets, clashes);
        transition.pop = false;
    }
    const bool ledInward = leadsInward(index, transition);
    transition.to = std::move(targets);
    if (leadsInward(index, transition) != ledInward) {
        transition.internal = !ledInward;
    }
}

std::optional<Error> setCost(Transition& transition, const std::string& text) {
    transition.cost.reset();
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    const Result<Json> value = valueFromText(text, Type::Float);
    if (!value) {
        return value.error();
    }
    transition.cost = value->toDouble();
    return std::nullopt;
}

References wildcardsOf(const ChartIndex& index) {
    References wildcards;
    for (StateIndex state = rootState; state < index.tree().size(); ++state) {
        if (!index.tree().isLeaf(state)) {
            wildcards.push_back(wildcardFor(index.tree().path(state)));
        }
    }
    return wildcards;
}

void addEnds(ChartForm& form, const LiveCheck& check, const Subject<Transition>& transition) {
    const ChartDocument& document = form.document();
    addStateChips(form, check, {Form::tr("From"), "from"},
                  transition.custom<References>([](const Transition& part) { return part.from; }, setSources),
                  {}, Form::tr("Nowhere"), [&document] { return wildcardsOf(document.index()); });
    const auto hasExceptions = [](const Transition& part) {
        return isWildcard(part) || !part.except.empty();
    };
    addStateChips(form, check, {Form::tr("Except"), "except", {}, transition.when(hasExceptions)},
                  transition.bind(&Transition::except), {}, Form::tr("No exceptions"));
    const auto retarget = [&document](Transition& part, const References& targets) {
        setTargets(document.index(), part, targets);
    };
    addStateChips(form, check, {Form::tr("To"), "to", {}, transition.when([](const Transition& part) {
                                    return !part.pop || !part.to.empty();
                                })},
                  transition.custom<References>([](const Transition& part) { return part.to; }, retarget), {},
                  Form::tr("Stays where it is"));
}

void addPriority(ChartForm& form, const Id& id) {
    const ChartDocument& document = form.document();
    const auto rivals = [&document, id] { return competingPositions(document.index(), id); };
    const auto rank = [&document, rivals, id] {
        const std::vector<int> positions = rivals();
        return static_cast<int>(std::ranges::find(positions, document.index().positionOf(id)) -
                                positions.begin());
    };
    const auto move = [&document, rivals, rank, id](int change) {
        return [&document, rivals, rank, id, change] {
            return reorderTransition(document.index(), id, rivals()[rank() + change]);
        };
    };
    form.addButtons(
        {Form::tr("Priority"),
         {},
         Form::tr("Transitions that leave a state for the same reason are tried in this order."),
         [rivals] { return rivals().size() > 1; }},
        [rank, rivals] { return Form::tr("Priority %1 of %2").arg(rank() + 1).arg(rivals().size()); },
        {{Form::tr("Try earlier"), "up", move(-1), [rank] { return rank() > 0; }},
         {Form::tr("Try later"), "down", move(1),
          [rank, rivals] { return rank() + 1 < std::ssize(rivals()); }}});
}

void addExtraction(ChartForm& form, Form::Field field, const Place& place) {
    ChartDocument& document = form.document();
    field.isShown = [&document, place] { return isWorthExtracting(document.index(), place); };
    form.addCommand(field, "extract", {}, [&document, place](QWidget& button) {
        askToExtractAll(promptBelow(button), document, place);
    });
}

void addUnitHint(ChartForm& form, const QString& label, const Subject<Transition>& transition,
                 std::string Transition::*time) {
    form.addButtons(
        {label, {}, {}, transition.when([time](const Transition& part) { return lacksUnit(part.*time); })},
        [read = transition.read, time] {
            return Form::tr("That is %1 milliseconds. For seconds, write %1s.")
                .arg(toQString(trimmed(read().*time)));
        },
        {});
}

/// `after` and `every` are one delay, so each has a field, of which one shows.
void addDelay(ChartForm& form, const Subject<Transition>& transition) {
    const auto add = [&](const QString& label, const char* key, bool repeats) {
        const auto applies = [repeats](const Transition& part) {
            return part.after.empty() ? part.on.empty() && !repeats : part.repeats == repeats;
        };
        const auto get = [repeats](const Transition& part) {
            return part.repeats == repeats ? part.after : std::string();
        };
        const auto set = [repeats](Transition& part, const std::string& delay) {
            part.after = delay;
            part.repeats = repeats && !delay.empty();
        };
        form.addText({label, key, "2s", transition.when(applies)}, Form::Text::Expression,
                     transition.custom<std::string>(get, set));
    };
    add(Form::tr("Or every"), "every", true);
    add(Form::tr("Or after a delay"), "after", false);
    addUnitHint(form, Form::tr("Unit of the delay"), transition, &Transition::after);
    form.addCheck({Form::tr("Repeat the timer"),
                   {},
                   Form::tr("It starts again each time that it is due, as in: every 2s."),
                   transition.when([](const Transition& part) { return !part.after.empty(); })},
                  transition.bind(&Transition::repeats));
}

/// Its target may be in an included chart, which only the check has read.
bool goesBack(const ChartForm& form, const Transition& transition) {
    const ChartIndex& index = form.document().index();
    const Definition& compiled = form.check().latest().definition;
    return transition.pop || std::ranges::any_of(transition.to, [&](const std::string& reference) {
               if (const StateIndex own = index.resolve(reference); own != noState) {
                   return isHistory(index.state(own).kind);
               }
               const StateIndex included =
                   compiled.states.empty() ? noState : compiled.tree.find(reference).state;
               return included != noState && isHistory(compiled.kindOf(included));
           });
}

void addRationing(ChartForm& form, const Subject<Transition>& transition) {
    form.addText({Form::tr("Cooldown"), "cooldown", Form::tr("none, or a time such as 20s")},
                 Form::Text::Expression, transition.bind(&Transition::cooldown));
    addUnitHint(form, Form::tr("Unit of the cooldown"), transition, &Transition::cooldown);
    form.addCheck({Form::tr("Only once"), "once", Form::tr("Once it is taken, it is off for good.")},
                  transition.bind(&Transition::once));
}

void addOptions(ChartForm& form, const Subject<Transition>& transition) {
    form.addHeading(Form::tr("Options"));
    form.addCheck(
        {Form::tr("Interrupt"), "first", Form::tr("Tried before the transitions of the states inside.")},
        transition.bind(&Transition::first));
    form.addCheck({Form::tr("Internal"), "internal",
                   Form::tr("Going to a state inside the source does not leave the source.")},
                  transition.bind(&Transition::internal));
    form.addCheck({Form::tr("Re-enter the target"), "reenter",
                   Form::tr("Otherwise a wildcard is off while its target is active."),
                   transition.when([](const Transition& part) { return isWildcard(part) || part.reenter; })},
                  transition.bind(&Transition::reenter));
    form.addCheck(
        {Form::tr("Force"), "force", Form::tr("Leaves states even if they, or the game, would refuse.")},
        transition.bind(&Transition::force));
    form.addCheck({Form::tr("Push: remember the way back"), "push",
                   Form::tr("Records the states that it leaves, for a later pop.")},
                  transition.bind(&Transition::push));
    const auto setPop = [&form](Transition& part, bool pop) {
        part.pop = pop;
        part.to = pop ? References() : part.to;
        part.resume = part.resume && goesBack(form, part);
    };
    form.addCheck({Form::tr("Pop: go back"), "pop",
                   Form::tr("Goes to where the last push came from, in place of a target.")},
                  transition.custom<bool>([](const Transition& part) { return part.pop; }, setPop));
    form.addCheck(
        {Form::tr("Resume its timers"), "resume",
         Form::tr("The states that it goes back to go on where their time stood."),
         transition.when([&form](const Transition& part) { return part.resume || goesBack(form, part); })},
        transition.bind(&Transition::resume));
    form.addCheck(
        {Form::tr("Forget the way back"), "forget", Form::tr("Empties the stack that a pop would use.")},
        transition.bind(&Transition::forget));
    addRationing(form, transition);
    const auto costText = [](const Transition& part) {
        return part.cost ? QString::number(*part.cost, 'g', 15).toStdString() : std::string();
    };
    form.addText({Form::tr("Cost, for planning"), "cost", "1"}, Form::Text::Line,
                 transition.custom<std::string>(costText, setCost));
}

} // namespace

void fillTransitionForm(ChartForm& form, const LiveCheck& check, const Id& id) {
    ChartDocument& document = form.document();
    const auto read = [&document, id] {
        const Transition* found = document.index().findTransition(id);
        return found ? *found : Transition();
    };
    const Subject<Transition> transition{
        read, [&document](const Transition& changed) { return updateTransition(document.index(), changed); }};

    addEnds(form, check, transition);
    form.addText({Form::tr("On event"), "on", Form::tr("none: at once")}, Form::Text::Expression,
                 transition.custom<std::string>(
                     [](const Transition& part) { return eventListText(part.on); },
                     [](Transition& part, const std::string& text) { part.on = parseEventList(text); }));
    addDelay(form, transition);
    form.addText({Form::tr("Only if"), "if", Form::tr("always")}, Form::Text::Expression,
                 transition.bind(&Transition::guard));
    addExtraction(
        form,
        {Form::tr("Make it a named guard…"), {}, Form::tr("Names the condition, to use it in other places.")},
        {Element::transition(id), "if"});
    form.addText({Form::tr("Do"), "do", Form::tr("nothing")}, Form::Text::Block,
                 transition.bind(&Transition::action));
    addExtraction(form,
                  {Form::tr("Make it a named action…"),
                   {},
                   Form::tr("Names the statements, to use them in other places.")},
                  {Element::transition(id), "do"});
    const auto mayHaveWeight = [&document](const Transition& part) {
        const StateIndex source = part.from.empty() ? noState : document.index().resolve(part.from.front());
        return !part.weight.empty() ||
               (source != noState && document.index().state(source).kind == StateKind::Choice);
    };
    form.addText(
        {Form::tr("Weight, for a random pick"), "weight", Form::tr("none"), transition.when(mayHaveWeight)},
        Form::Text::Expression, transition.bind(&Transition::weight));
    addPriority(form, id);
    addColourField(form, {id});
    addOptions(form, transition);
    addNoteField(form, transition.bind(&Transition::note));
    addUnknownKeys(form, transition.bind(&Transition::unknown));
}

} // namespace statewick
