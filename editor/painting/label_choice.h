#pragma once

#include "core/drawing/drawing.h"

#include <QObject>

namespace statewick {

/// How much the labels on every canvas say. It is kept from one run to the next.
class LabelChoice : public QObject {
    Q_OBJECT

public:
    static LabelChoice& shared();

    LabelDetail detail() const { return m_detail; }
    void toggle();

signals:
    void changed();

private:
    LabelChoice();

    LabelDetail m_detail;
};

} // namespace statewick
