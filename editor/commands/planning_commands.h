#pragma once

#include "core/chart/place.h"

#include <QObject>

namespace statewick {

/// Takes "how do I get here?". The command finds it as a child of the document.
class GoalTaker : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Whether it stands for a goal: a state other than a history, a named guard, or a rule with a condition.
    virtual bool isGoal(const Element& element) const = 0;
    /// Plans for an element. For one that is no goal, it only invites the user to write one.
    virtual void ask(const Element& element) = 0;
};

} // namespace statewick
