#pragma once

#include "core/debug/watch.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace statewick {

class RunControl;
class TextField;

/// Takes an expression about the running machine, or says under the field why it means nothing.
class ExpressionEntry : public QWidget {
public:
    using Taker = std::function<void(Watch)>;

    /// Takes `field` over. Without `type`, any will do.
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
