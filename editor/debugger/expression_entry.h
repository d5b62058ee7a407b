#pragma once

#include "core/debug/watch.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace statewick {

class RunControl;
class TextField;

/// A field for an expression about the running machine. A mistake in it is shown underneath.
class ExpressionEntry : public QWidget {
public:
    using Taker = std::function<void(Watch)>;

    /// Owns `field`, and calls `take` with each valid expression. Without `type`, any type is accepted.
    ExpressionEntry(RunControl& run, TextField* field, std::optional<Type> type, Taker take);

private:
    void takeTyped();

    RunControl& m_run;
    TextField* m_field;
    QLabel* m_mistake;
    std::optional<Type> m_type;
    Taker m_take;
};

} // namespace statewick
