"""/learn: private lessons at a table with stacked cards."""
