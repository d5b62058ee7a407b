#pragma once

#include "core/debug/watch.h"

#include <QWidget>

#include <functional>

namespace statewick {

class AssistPopup;
class RunControl;
class TextField;

/// A field for an expression about the running machine. A mistake in it floats underneath.
class ExpressionEntry : public QWidget {
public:
    using Taker = std::function<void(Watch)>;

    /// Owns `field`, and calls `take` with each valid expression. Without `type`, any type is accepted.
    ExpressionEntry(RunControl& run, TextField* field, std::optional<Type> type, Taker take);

private:
    void takeTyped();
    void showMistake(const QString& message);

    RunControl& m_run;
    TextField* m_field;
    /// Made when it is first needed, since it lies in the window.
    AssistPopup* m_mistake = nullptr;
    std::optional<Type> m_type;
    Taker m_take;
};

} // namespace statewick
