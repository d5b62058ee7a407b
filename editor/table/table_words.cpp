#include "editor/table/table_words.h"

#include "core/chart/label.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>

namespace statewick {
namespace {

class TableWords {
    Q_DECLARE_TR_FUNCTIONS(TableWords)

public:
    static QString sources(const ChartIndex& index, const Transition& transition) {
        QString text = toQString(stateListText(index, transition.from));
        if (const auto scope =
                transition.from.size() == 1 ? wildcardScope(transition.from.front()) : std::nullopt) {
            text = scope->empty()
                       ? tr("Any state")
                       : tr("Any state in %1").arg(toQString(stateListText(index, {std::string(*scope)})));
        }
        if (!transition.except.empty()) {
            text = tr("%1 except %2").arg(text, toQString(stateListText(index, transition.except)));
        }
        // An interrupt is tried before what the order of the rows would say.
        return transition.first ? tr("%1 (interrupt)").arg(text) : text;
    }

    static QString targets(const ChartIndex& index, const Transition& transition) {
        QString text = toQString(stateListText(index, transition.to));
        if (transition.to.empty()) {
            text = transition.pop ? tr("back (pop)") : tr("stays");
        }
        text = transition.resume ? tr("%1 (resume)").arg(text) : text;
        return transition.push ? tr("%1 (push)").arg(text) : text;
    }

    static QString trigger(const Transition& transition) {
        const LabelParts parts = labelParts(transition);
        const QString text = transition.isEventless() ? noEvent(transition) : toQString(parts.trigger);
        return parts.limit.empty() ? text : tr("%1 (%2)").arg(text, toQString(parts.limit));
    }

private:
    static QString noEvent(const Transition& transition) {
        return transition.weight.empty() ? tr("at once")
                                         : tr("by weight %1").arg(toQString(transition.weight));
    }
};

} // namespace

QString cellTitle(TransitionCell cell) {
    switch (cell) {
    case TransitionCell::From:
        return TableWords::tr("From");
    case TransitionCell::Event:
        return TableWords::tr("Event");
    case TransitionCell::Guard:
        return TableWords::tr("Guard: only if");
    case TransitionCell::Action:
        return TableWords::tr("Action: do");
    case TransitionCell::To:
        break;
    }
    return TableWords::tr("To");
}

QString shownCellText(const ChartIndex& index, const Transition& transition, TransitionCell cell) {
    if (cell == TransitionCell::From) {
        return TableWords::sources(index, transition);
    }
    if (cell == TransitionCell::To) {
        return TableWords::targets(index, transition);
    }
    if (cell == TransitionCell::Event) {
        return TableWords::trigger(transition);
    }
    return toQString(cellText(index, transition, cell));
}

} // namespace statewick
