#pragma once

#include "editor/document/live_check.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace statewick {

class FixButtons;

/// What is wrong with a field: a message among those of its form, and a mark beside its label. Hidden while
/// nothing is.
class FieldNotice : public QWidget {
public:
    struct Places {
        /// Of the field, which the message begins with. May be empty.
        QString name;
        /// The mark goes in its first cell. Null for a field without a label.
        QGridLayout* labelCell = nullptr;
        QLayout* messages = nullptr;
    };
    static constexpr int markSize = 15;

    FieldNotice(ChartDocument& document, const LiveCheck& check);

    /// Must come before anything is shown.
    void setPlaces(Places places) { m_places = std::move(places); }
    /// Why the typed text was not taken. It hides any problem, which is about the older text.
    void setRefusal(const QString& refusal);
    void setProblem(std::optional<Problem> problem);

    bool hasRefusal() const { return !m_refusal.isEmpty(); }
    bool showsError() const {
        return !m_refusal.isEmpty() || (m_problem && m_problem->severity() == Severity::Error);
    }

private:
    void makeParts();
    void present();

    ChartDocument& m_document;
    const LiveCheck& m_check;
    Places m_places;
    // Most fields never have anything to show, and each selection makes its fields anew.
    QLabel* m_mark = nullptr;
    QLabel* m_labelMark = nullptr;
    QLabel* m_text = nullptr;
    FixButtons* m_fixes = nullptr;
    QString m_refusal;
    std::optional<Problem> m_problem;
};

} // namespace statewick
