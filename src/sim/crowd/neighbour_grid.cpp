#include "sim/crowd/neighbour_grid.hpp"

#include <numeric>

namespace thorp {

void NeighbourGrid::resize(uint32_t count) {
    // Square in metres, and wider than any search, which so never meets a cell twice.
    constexpr uint32_t fewest_lines = 16;
    static_assert(fewest_lines * grid_line_m > 2 * (max_reach_m + grid_line_m));
    static_assert(std::tuple_size_v<Runs> >= size_t{2} * fewest_lines);
    lines_ = fewest_lines;
    while (2 * lines_ * lines_ < count + count / 2) {
        lines_ *= 2;
    }
    columns_ = 2 * lines_;
    first_row_.assign(size_t{columns_} * lines_ + 1, 0);
    row_of_body_.resize(count);
    body_of_row_.resize(count);
    cell_of_row_.resize(count);
    for (Vector<float>* column :
         {&x_, &y_, &z_, &velocity_x_, &velocity_y_, &radius_, &metres_left_}) {
        column->resize(count + kernel_padding);
    }
    zone_.resize(count + kernel_padding);
    sorted_ = {x_.data(),          y_.data(),      z_.data(),    velocity_x_.data(),
               velocity_y_.data(), radius_.data(), zone_.data(), cell_of_row_.data(),
               first_row_.data(),  columns_,       lines_};
}

void NeighbourGrid::build(const Bodies& bodies, Jobs& jobs) {
    constexpr uint32_t rows_per_job = 2048;
    const uint32_t count = bodies.count();
    resize(count);
    Vector<uint32_t>& cell_of_body = row_of_body_; // Each cell is replaced by its row below.
    jobs.for_each(count, rows_per_job, [&](uint32_t body) {
        cell_of_body[body] = line_of(bodies.at[body].y) * columns_ + column_of(bodies.at[body].x);
    });
    float widest = 0;
    for (uint32_t body = 0; body < count; ++body) {
        ++first_row_[cell_of_body[body]];
        widest = std::max(widest, bodies.radius[body]);
    }
    widest_radius_ = widest;
    std::partial_sum(first_row_.begin(), first_row_.end(), first_row_.begin());
    for (uint32_t body = 0; body < count; ++body) {
        body_of_row_[--first_row_[cell_of_body[body]]] = body;
    }
    jobs.for_each(count, rows_per_job, [&](uint32_t row) {
        const uint32_t body = body_of_row_[row];
        cell_of_row_[row] = std::exchange(row_of_body_[body], row);
        x_[row] = bodies.at[body].x;
        y_[row] = bodies.at[body].y;

        z_[row] = bodies.z[body];
        velocity_x_[row] = bodies.velocity[body].x;
        velocity_y_[row] = bodies.velocity[body].y;
        radius_[row] = bodies.radius[body];
        metres_left_[row] = bodies.avoids[body] != 0 && bodies.is_driven[body] == 0
                                ? bodies.metres_left[body]
                                : never_yields;
        zone_[row] = static_cast<int32_t>(bodies.zone[body]);
    });
}

} // namespace thorp
