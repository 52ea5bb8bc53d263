import { NavLink, Route, Routes } from 'react-router';
import { FeedbackPage } from './feedback-page';
import { ReceiptPage } from './receipt-page';

export const BASE = '/hosts/react/';

export const App = () => (
  <>
    <nav>
      <NavLink to="/">Feedback</NavLink>
      <NavLink to="/receipt">Receipt</NavLink>
    </nav>
    <Routes>
      <Route index element={<FeedbackPage />} />
      <Route path="receipt" element={<ReceiptPage />} />
    </Routes>
  </>
);
