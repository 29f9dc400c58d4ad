#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

struct SDL_Window;
struct SDL_Renderer;

namespace testbed {

/// SDL and Dear ImGui, set up for as long as this lives.
class Window {
public:
    /// `unseen_is_fine` allows a driver that shows nothing, for screenshots on a server.
    Window(const std::string& title, bool unseen_is_fine);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// False once the user has closed the window, or pressed Ctrl Q.
    bool begin_frame();
    /// Hands the frame's triangles to SDL.
    void render();
    void save_screenshot(const std::string& path);
    void present();

private:
    bool take_input();

    std::array<int, 2> mouse_at_{};
    uint32_t mouse_buttons_ = 0;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
};

} // namespace testbed
