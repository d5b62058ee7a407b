#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace statewick {

class GameLink;

/// What is beside the canvas in Game mode: the linked games, their machines, and how they are followed.
class GamePanel : public QWidget {
    Q_OBJECT

public:
    explicit GamePanel(GameLink& link);

signals:
    void settingsWanted();
    void helpWanted();

private:
    QWidget* makeHeading();
    QWidget* makeMachines();
    QWidget* makeOptions();
    QString statusText() const;
    void refresh();

    GameLink& m_link;
    QLabel* m_status;
    QToolButton* m_pause;
    QPushButton* m_help;
    QWidget* m_machines;
    QLabel* m_news;
    QLabel* m_differs;
    QPushButton* m_send;
    QPushButton* m_showFault;
};

} // namespace statewick
