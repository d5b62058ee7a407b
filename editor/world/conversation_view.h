#pragma once

#include "editor/debugger/log_model.h"

#include <QAbstractScrollArea>

namespace statewick {

/// The messages of a run as a sequence diagram, with what came of each. To click one is to go back to it.
class ConversationView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ConversationView(RunControl& simulator);

    LogModel& messages() const { return *m_messages; }
    /// The names of the columns. If the agents do not fit, those that differ only in number share one.
    QStringList lifelines() const;
    /// Where a message is drawn in the viewport.
    QRect rectOfLine(int line) const;

signals:
    void agentChosen(const std::string& agent);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Lanes {
        QStringList names;
        bool areShared = false;
    };

    Lanes lanes() const;
    /// The lifelines that these lines need. Nothing if there are more than `most`.
    std::optional<Lanes> lanesOf(int firstLine, int endLine, bool areShared, qsizetype most) const;
    QRect diagramRect() const;
    int linesInSight() const;
    int lineAt(int y) const;
    void follow();
    void goTo(int line);
    void paintLifelines(QPainter& painter, const Lanes& shown) const;
    void paintMessage(QPainter& painter, const Lanes& shown, int line) const;

    RunControl& m_simulator;
    LogModel* m_messages;
    bool m_followsEnd = true;
    Moment m_shownCursor;
};

} // namespace statewick
