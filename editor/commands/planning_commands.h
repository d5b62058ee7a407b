#pragma once

#include "core/chart/place.h"

#include <QObject>

namespace statewick {

/// The planner, as the command How Do I Get Here? sees it. The command finds it as a child of the document.
class AbstractPlanner : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Whether it can be planned for: a state but no history, a named guard, or a rule with a condition.
    virtual bool isGoal(const Element& element) const = 0;
    /// Plans for an element. For one that is no goal, it only invites the user to write one.
    virtual void ask(const Element& element) = 0;
};

} // namespace statewick
